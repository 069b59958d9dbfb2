package mcp_test

import (
	"context"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"testing"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mulligan/app"
	"mulligan/app/api"
	"mulligan/app/apptest"
	"mulligan/app/card"
	"mulligan/app/mcp"
	"mulligan/app/service"
)

type root = sdk.Root //nolint:staticcheck // clients still send roots

type args = map[string]any

// world is a real service on a real socket, with a folder.
type world struct {
	*apptest.Service
	t       *testing.T
	place   service.Service
	options mcp.Options
	app     *app.App
	stop    func()
}

type served struct {
	*app.App
	options mcp.Options
}

func (s served) Handler() http.Handler { return mcp.Handler(s.App, s.options, s.App.Handler()) }

func newWorld(t *testing.T, files map[string]string, adjust ...func(*mcp.Options)) *world {
	w := &world{Service: apptest.Start(t, files), t: t, options: mcp.Defaults("test")}
	for _, each := range adjust {
		each(&w.options)
	}
	w.Stop()
	w.place = service.Service{Home: w.Options.Home}
	w.Client = w.place.Bystander()
	w.serve()
	t.Cleanup(func() { w.stop() })
	w.Set("mcp-opens-window", "off")
	return w
}

func (w *world) serve() {
	ctx, cancel := context.WithCancel(context.Background())
	ended := make(chan error)
	opened, err := app.Open(w.Options)
	require.NoError(w.t, err)
	w.app = opened
	go func() {
		ended <- w.place.Serve(ctx, 0, func() (service.App, error) {
			return served{opened, w.options}, nil
		})
	}()
	w.stop = func() {
		cancel()
		assert.NoError(w.t, <-ended)
	}
	w.until(func() bool {
		_, err := api.GetStatus.Do(ctx, w.Client, api.None{})
		return err == nil
	})
}

func (w *world) until(holds func() bool) {
	w.t.Helper()
	require.Eventually(w.t, holds, time.Minute, time.Millisecond)
}

func (w *world) waiting(count int) (cards []card.Card) {
	w.t.Helper()
	w.until(func() bool {
		cards, _ = api.WaitingCards.Do(w.t.Context(), w.Client, api.None{})
		return len(cards) == count
	})
	return cards
}

// agent is a connected MCP client.
type agent struct {
	*sdk.ClientSession
	t        *testing.T
	client   *sdk.Client
	progress chan string
}

func connect(t *testing.T, transport sdk.Transport, roots ...*root) *agent {
	a := &agent{t: t, progress: make(chan string, 1000)}
	a.client = sdk.NewClient(&sdk.Implementation{Name: "Tester"}, &sdk.ClientOptions{
		ProgressNotificationHandler: func(_ context.Context, r *sdk.ProgressNotificationClientRequest) { a.progress <- r.Params.Message },
	})
	a.client.AddRoots(roots...) //nolint:staticcheck // clients still send roots
	var err error
	a.ClientSession, err = a.client.Connect(t.Context(), transport, nil)
	require.NoError(t, err)
	t.Cleanup(func() { _ = a.Close() })
	return a
}

func (w *world) connect(roots ...*root) *agent {
	fromClient, toBridge := io.Pipe()
	fromBridge, toClient := io.Pipe()
	go func() {
		bridge := &mcp.Bridge{Dial: w.place.Dial, Watch: w.place.Watch, Folders: []string{w.Folder}, Out: toClient}
		toClient.CloseWithError(bridge.Run(context.Background(), fromClient))
	}()
	return connect(w.t, &sdk.IOTransport{Reader: fromBridge, Writer: toBridge}, roots...)
}

// answer is a call's text, and whether it was marked as an error.
type answer struct {
	text   string
	failed bool
}

func (a *agent) callIn(ctx context.Context, tool string, with args) answer {
	params := &sdk.CallToolParams{Name: tool, Arguments: with}
	params.SetProgressToken("progress")
	result, err := a.CallTool(ctx, params)
	if err != nil {
		return answer{err.Error(), true}
	}
	if text, ok := result.Content[0].(*sdk.TextContent); ok {
		return answer{text.Text, result.IsError}
	}
	encoded, err := result.Content[0].MarshalJSON()
	assert.NoError(a.t, err)
	return answer{string(encoded), result.IsError}
}

func (a *agent) call(tool string, with args) answer { return a.callIn(a.t.Context(), tool, with) }

func (a *agent) begin(tool string, with args) <-chan answer {
	answered := make(chan answer, 1)
	go func() { answered <- a.call(tool, with) }()
	return answered
}

// trusted is a client in whose conversation the person has turned on Approve all.
func (w *world) trusted() *agent {
	a := w.connect()
	first := a.begin("write_file", args{"path": "first", "content": ""})
	apptest.Call(w.Service, api.SetApproveAll, api.ApproveAllRequest{Conversation: w.waiting(1)[0].Conversation, On: true})
	require.False(w.t, (<-first).failed)
	require.NoError(w.t, os.Remove(w.Path("first")))
	return a
}

// peer finds a file of the packages that testdata/package.json lists.
func peer(t *testing.T, path string) string {
	path, err := filepath.Abs(filepath.Join("testdata", "node_modules", "@modelcontextprotocol", path))
	require.NoError(t, err)
	if _, err := os.Stat(path); err != nil {
		t.Skip("it needs: npm ci --prefix app/mcp/testdata")
	}
	return path
}

func edit(path, old, replacement string) args {
	return args{"path": path, "edits": []args{{"oldText": old, "newText": replacement}}}
}
