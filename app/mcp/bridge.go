package mcp

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json/jsontext"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"

	"mulligan/fsops"
)

// Bridge carries a client's messages to the service and back. If the service
// stops or is upgraded, the next message reaches a new one.
type Bridge struct {
	Dial func(context.Context) (net.Conn, error)
	// Watch calls giveUp if the service falls silent before stop is called.
	Watch func(giveUp func(error)) (stop func())
	// Folders are absolute, and the first is the folder you're in.
	Folders []string
	Out     io.Writer

	// greeting is the client's handshake, for repeating to a new service.
	greeting [][]byte
	link     *link
	writing  sync.Mutex
}

// link is one connection to the service.
type link struct {
	net.Conn
	closed chan struct{}

	mu         sync.Mutex
	unanswered map[string]func() // each call's id, and the end of its watch; nil once it has closed
	silence    error             // why the bridge closed it, if it did
}

// Run returns once in has ended and its calls have been answered.
func (b *Bridge) Run(ctx context.Context, in io.Reader) error {
	for messages := newLines(in); ; {
		line, err := messages.next()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return err
		}
		b.forward(ctx, line)
	}
	if b.link != nil {
		_ = b.link.Conn.(interface{ CloseWrite() error }).CloseWrite() // it fails only if the service has gone
		<-b.link.closed
	}
	return nil
}

func (b *Bridge) forward(ctx context.Context, line []byte) {
	id, method := envelope(line)
	if method == "" {
		id = "" // an answer to the server, which itself gets none
	}
	for b.link == nil || !b.expect(b.link, id) {
		var err error
		if b.link, err = b.connect(ctx); err != nil {
			if id != "" {
				b.emit(failure(id, jsonrpc.CodeInternalError, err.Error()))
			}
			return
		}
	}
	if method == "initialize" && len(b.greeting) == 0 || method == "notifications/initialized" && len(b.greeting) == 1 {
		b.greeting = append(b.greeting, line)
	}
	_, _ = b.link.Write(line) // if the service has gone, relay answers for it
}

// expect notes a call that is about to be sent, unless the link has closed.
func (b *Bridge) expect(l *link, id string) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.unanswered != nil && id != "" && l.unanswered[id] == nil {
		l.unanswered[id] = b.Watch(l.giveUp)
	}
	return l.unanswered != nil
}

func (l *link) giveUp(silence error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.silence = silence
	_ = l.Close()
}

// ended is why the link has closed. The caller holds the lock.
func (l *link) ended(otherwise error) error { return cmp.Or(l.silence, otherwise) }

func (b *Bridge) connect(ctx context.Context) (*link, error) {
	conn, err := b.Dial(ctx)
	if err != nil {
		return nil, err
	}
	l := &link{Conn: conn, closed: make(chan struct{}), unanswered: map[string]func(){}}
	defer b.Watch(l.giveUp)()
	answers, err := b.greet(conn)
	if err != nil {
		_ = conn.Close()
		l.mu.Lock()
		defer l.mu.Unlock()
		return nil, l.ended(fsops.Problemf("Mulligan's service did not take the connection: %v.", err).Hintf("Try again."))
	}
	go b.relay(l, answers)
	return l, nil
}

func (b *Bridge) greet(conn net.Conn) (*lines, error) {
	const upgrade = "POST %s?%s HTTP/1.1\r\nHost: mulligan\r\nConnection: Upgrade\r\nUpgrade: mcp\r\n\r\n"
	if _, err := fmt.Fprintf(conn, upgrade, endpoint, url.Values{"folder": b.Folders}.Encode()); err != nil {
		return nil, err
	}
	buffered := bufio.NewReader(conn)
	response, err := http.ReadResponse(buffered, nil)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusSwitchingProtocols {
		return nil, errors.New(response.Status)
	}
	answers := newLines(buffered)
	for i, line := range b.greeting {
		if _, err = conn.Write(line); err == nil && i == 0 {
			_, err = answers.next() // the client has had this answer already
		}
		if err != nil {
			return nil, err
		}
	}
	return answers, nil
}

func (b *Bridge) relay(l *link, answers *lines) {
	defer close(l.closed)
	defer l.Close()
	for {
		line, err := answers.next()
		if err != nil || !bytes.HasSuffix(line, []byte("}\n")) {
			break
		}
		if id, method := envelope(line); method == "" {
			l.mu.Lock()
			if stop := l.unanswered[id]; stop != nil {
				stop()
			}
			delete(l.unanswered, id)
			l.mu.Unlock()
		}
		b.emit(line)
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	cause := l.ended(fsops.Problemf("Mulligan stopped before it answered. A card that was waiting has expired; its history shows anything that was done."))
	for id, stop := range l.unanswered {
		stop()
		b.emit(failure(id, jsonrpc.CodeInternalError, cause.Error()))
	}
	l.unanswered = nil
}

func (b *Bridge) emit(line []byte) {
	b.writing.Lock()
	defer b.writing.Unlock()
	_, _ = b.Out.Write(line) // a client that has gone also ends its input
}

// envelope finds a message's raw id and its method, reading no further than it must.
func envelope(line []byte) (id, method string) {
	decoder := jsontext.NewDecoder(bytes.NewBuffer(line), jsontext.AllowInvalidUTF8(true))
	if token, _ := decoder.ReadToken(); token.Kind() != '{' {
		return "", ""
	}
	for (id == "" || method == "") && decoder.PeekKind() == '"' {
		token, err := decoder.ReadToken()
		if err != nil {
			break
		}
		key := token.String()
		if id != "" && key == "result" {
			break
		}
		value, err := decoder.ReadValue()
		switch {
		case err != nil:
			return id, method
		case key == "id":
			id = string(value)
		case key == "method":
			method = string(bytes.Trim(value, `"`))
		}
	}
	return id, method
}

func failure(id string, code int, message string) []byte {
	quoted, _ := jsontext.AppendQuote(nil, message) // a stray byte becomes U+FFFD
	return fmt.Appendf(nil, `{"jsonrpc":"2.0","id":%s,"error":{"code":%d,"message":%s}}`+"\n", cmp.Or(id, "null"), code, quoted)
}
