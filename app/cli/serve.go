package cli

import (
	"net/http"
	"os"
	"runtime"
	"runtime/debug"
	"time"

	"github.com/spf13/cobra"

	"mulligan/app"
	"mulligan/app/mcp"
	"mulligan/app/service"
)

const exitWhenIdleFor = 10 * time.Minute

// withMCP serves MCP bridges beside the API.
type withMCP struct {
	*app.App
	version string
}

func (w withMCP) Handler() http.Handler {
	return mcp.Handler(w.App, mcp.Defaults(w.version), w.App.Handler())
}

func serveCommand(s *session) *cobra.Command {
	var background bool
	command := &cobra.Command{
		Use:   "serve",
		Short: "Run the service in the foreground",
		Long:  "Run the service in the foreground until Ctrl-C. Other commands start it by themselves.",
		Args:  needs(0, 0),
		RunE: func(*cobra.Command, []string) error {
			ctx, stop := s.untilInterrupted()
			defer stop()
			spareMemory()
			spareProcessor()
			var idleAfter time.Duration
			if background {
				idleAfter = exitWhenIdleFor
			}
			return s.service.Serve(ctx, idleAfter, func() (service.App, error) {
				opened, err := app.Open(app.Options{Home: s.service.Home, DataHome: s.service.DataHome, Version: s.version})
				if err != nil {
					return nil, err
				}
				if !background {
					s.remark("Serving %s. Ctrl-C stops.", s.service.Home)
				}
				return withMCP{opened, s.version}, nil
			})
		},
	}
	command.Flags().BoolVar(&background, "background", false, "exit when idle, and give way to a newer binary")
	return command
}

// spareProcessor gives Go's scheduler one more than there are workers. With none
// idle it interrupts each slow system call, which costs a large change a tenth of its time.
func spareProcessor() {
	if os.Getenv("GOMAXPROCS") == "" {
		runtime.GOMAXPROCS(runtime.GOMAXPROCS(0) + 1)
	}
}

// spareMemory collects sooner than Go would, since the room left for garbage is
// most of the peak during a large change.
func spareMemory() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(25)
	}
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(900 << 20)
	}
}
