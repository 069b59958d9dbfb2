package fsops

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"
)

// Spread shares the indexes below count among the processors, in short runs,
// and gives each run a fresh view from open.
func Spread[View any](count int, open func() (View, func()), work func(view View, index int)) {
	workers := min(runtime.GOMAXPROCS(0), runtime.NumCPU(), 8, count)
	length := max(1, min(256, count/(4*max(workers, 1))))
	var next atomic.Int64
	run := func() {
		for {
			end := int(next.Add(int64(length)))
			if end-length >= count {
				return
			}
			view, release := open()
			for index := end - length; index < min(end, count); index++ {
				work(view, index)
			}
			release()
		}
	}
	var others sync.WaitGroup
	for range workers - 1 {
		others.Go(run)
	}
	run()
	others.Wait()
}

// SpreadUntil is Spread for work that ends at its first error, or with ctx.
func SpreadUntil[View any](ctx context.Context, count int, open func() (View, func()), work func(view View, index int) error) error {
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	Spread(count, open, func(view View, index int) {
		if ctx.Err() != nil {
			return
		}
		if err := work(view, index); err != nil {
			fail(err)
		}
	})
	return context.Cause(ctx)
}
