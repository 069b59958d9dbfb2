package reading

import (
	"bytes"
	"context"
	"encoding/csv"
	"fmt"
	"os"
	"path/filepath"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"

	"mulligan/fsops"
	"mulligan/fsops/content"
	"mulligan/fsops/disk"
	"mulligan/fsops/store"
)

// cloud shows one file as online-only, and fails the test if that is opened.
type cloud struct {
	fsops.Reader
	t *testing.T
}

func (c cloud) Reading() (fsops.Reader, func()) { return c, func() {} }

func (c cloud) Stat(path string) (fsops.Version, error) {
	version, err := c.Reader.Stat(path)
	version.Placeholder = filepath.Base(path) == "online.txt"
	return version, err
}

func (c cloud) Open(path string) (fsops.ReadFile, error) {
	assert.NotEqual(c.t, "online.txt", filepath.Base(path))
	return c.Reader.Open(path)
}

type fixture struct {
	*Reader
	t      *testing.T
	folder string
	now    time.Time
}

func newFixture(t *testing.T) *fixture {
	folder, err := filepath.EvalSymlinks(t.TempDir())
	require.NoError(t, err)
	state, err := store.Open(t.TempDir(), time.Now)
	require.NoError(t, err)
	f := &fixture{t: t, folder: folder, now: time.Now()}
	f.Reader = New(cloud{disk.New(), t}, state.KV, t.TempDir(), func() time.Time { return f.now })
	t.Cleanup(func() {
		f.Close()
		require.NoError(t, state.Close())
	})
	return f
}

func (f *fixture) bill(name string, total int) string {
	path := filepath.Join(f.folder, name)
	require.NoError(f.t, os.WriteFile(path, fmt.Appendf(nil, "Invoice\nTotal  €%d.00\n", total), 0o600))
	return path
}

func (f *fixture) totals(paths ...string) []Reading {
	readings := make([]Reading, len(paths))
	require.NoError(f.t, f.Each(f.t.Context(), paths, Want{Fields: []string{"total"}}, func(i int, read Reading) { readings[i] = read }))
	return readings
}

func TestABadFileCostsOnlyItsOwnRow(t *testing.T) {
	f := newFixture(t)
	huge := f.bill("huge.txt", 1)
	require.NoError(t, os.Truncate(huge, content.MaxSize+1))
	readings := f.totals(f.bill("online.txt", 1), huge, f.bill("text.docx", 1), filepath.Join(f.folder, "gone.txt"), f.bill("good.txt", 7))
	for i, reason := range []string{"online-only", "200 MiB", "damaged", "no longer there"} {
		assert.Contains(t, readings[i].Problem, reason)
		assert.Empty(t, readings[i].Fields)
	}
	assert.Equal(t, "7.00", readings[4].Fields["total"])
}

func TestTheCacheGoesByContent(t *testing.T) {
	f := newFixture(t)
	parsed := func(path string) bool { return f.totals(path)[0].Took > 0 }
	path := f.bill("a.txt", 1)
	assert.True(t, parsed(path))
	assert.False(t, parsed(f.bill("copy.txt", 1)))

	before, err := os.Stat(path)
	require.NoError(t, err)
	require.NoError(t, os.Chtimes(f.bill("a.txt", 2), time.Time{}, before.ModTime()))
	assert.Equal(t, "2.00", f.totals(path)[0].Fields["total"])

	for range 2 {
		f.now = f.now.Add(season)
		require.NoError(t, f.Forget())
		assert.False(t, parsed(path), "what is in use is kept")
	}
	kept := 0
	require.NoError(t, store.Scan(f.cache.kv, store.Range{Prefix: cachePrefix}, func(_ string, read content.Result) bool {
		kept++
		return assert.Equal(t, "2.00", read.Fields["total"])
	}))
	assert.Positive(t, kept)
}

func TestAStoppedJobResumes(t *testing.T) {
	f := newFixture(t)
	var paths []string
	for i := range 80 {
		paths = append(paths, f.bill(fmt.Sprint(i, ".txt"), i+1))
	}
	want := Want{Fields: []string{"total"}}
	guess := f.Estimate(paths, want)
	ctx, stop := context.WithCancel(t.Context())
	var done atomic.Int64
	require.ErrorIs(t, f.Each(ctx, paths, want, func(int, Reading) {
		if done.Add(1) == 10 {
			stop()
		}
	}), context.Canceled)
	assert.NotEqual(t, guess, f.Estimate(paths, want))

	cached := 0
	for i, read := range f.totals(paths...) {
		require.Equal(t, fmt.Sprintf("%d.00", i+1), read.Fields["total"])
		if read.Took == 0 {
			cached++
		}
	}
	assert.GreaterOrEqual(t, cached, 10)
	assert.Less(t, cached, len(paths))
}

func TestExportedTextNeverBecomesAFormula(t *testing.T) {
	rows := [][]string{{"vendor", "total", "date", "number"}, {"=1+1", "-12.50", "2024-03-05", "007"}, {" @SUM(A1)", "", "", "a;=2"}, {"-1+1", "", "", "+44"}}
	file, err := ExportCSV(rows)
	require.NoError(t, err)
	read, err := csv.NewReader(bytes.NewReader(file)).ReadAll()
	require.NoError(t, err)
	assert.Equal(t, [][]string{{"'=1+1", "-12.50", "2024-03-05", "007"}, {"' @SUM(A1)", "", "", "a;'=2"}, {"'-1+1", "", "", "'+44"}}, read[1:])

	file, err = ExportWorkbook(rows)
	require.NoError(t, err)
	book, err := excelize.OpenReader(bytes.NewReader(file))
	require.NoError(t, err)
	stored, err := book.GetRows("Sheet1", excelize.Options{RawCellValue: true})
	require.NoError(t, err)
	assert.Equal(t, []string{"-12.5", "45356", "007", "=1+1"}, stored[1])
	formula, err := book.GetCellFormula("Sheet1", "D2")
	require.NoError(t, err)
	assert.Empty(t, formula)
}
