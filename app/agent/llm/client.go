package llm

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/tmaxmax/go-sse"
)

const (
	attempts = 4
	// longestWait is the most that a server may ask Mulligan to wait before a retry.
	longestWait = 2 * time.Minute
	// largestAnswer bounds the bytes of one reply, framing included.
	largestAnswer = 128 << 20
	// A local model on a slow computer can take minutes over a long prompt.
	usualSilence = 10 * time.Minute
)

// Client calls one endpoint.
type Client struct {
	Endpoint
	Key string
	// Sent, if set, is given the body of each call as it leaves.
	Sent func(body []byte)
	// Silence is how long the server may say nothing, and Pause the first wait
	// before a retry. Zero means the usual.
	Silence, Pause time.Duration
}

// Progress hears of a call under way. Its fields may be nil.
type Progress struct {
	// Text is given all the text so far. After a retry it starts afresh.
	Text func(text string)
	// Retrying is told of each wait before another attempt.
	Retrying func(cause error, wait time.Duration)
}

// Complete returns the model's reply. It tries again after a failure that may
// pass, which is safe because nothing acts on a reply until it is whole.
func (c *Client) Complete(ctx context.Context, request Request, progress Progress) (Reply, error) {
	path, fields := c.Provider.format.encode(c.Endpoint, request)
	var body bytes.Buffer
	encoder := json.NewEncoder(&body)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(fields); err != nil {
		return Reply{}, err
	}
	if c.Sent != nil {
		c.Sent(body.Bytes())
	}
	pause := cmp.Or(c.Pause, 500*time.Millisecond)
	for attempt := 1; ; attempt, pause = attempt+1, pause*2 {
		reply, err := c.attempt(ctx, path, body.Bytes(), progress)
		failed, known := errors.AsType[*failure](err)
		if !known {
			return reply, err
		}
		wait := max(pause, failed.retryAfter)
		if !failed.passing() || attempt == attempts || wait > longestWait {
			return Reply{}, c.explain(failed)
		}
		if progress.Retrying != nil {
			progress.Retrying(c.explain(failed), wait)
		}
		select {
		case <-time.After(wait):
		case <-ctx.Done():
			return Reply{}, ctx.Err()
		}
	}
}

func (c *Client) attempt(ctx context.Context, path string, body []byte, progress Progress) (Reply, error) {
	reply := Reply{Role: Assistant}
	err := c.exchange(ctx, http.MethodPost, path, body, func(answer io.Reader, contentType string) error {
		err := c.Provider.format.decode(answer, contentType, &reply, func() {
			if progress.Text != nil {
				progress.Text(reply.Text)
			}
		})
		if err == nil && reply.Ending == broken {
			err = io.ErrUnexpectedEOF
		}
		return err
	})
	for i := range reply.Calls {
		reply.Calls[i].ID = cmp.Or(reply.Calls[i].ID, madeUpID+rand.Text()[:5])
	}
	return reply, err
}

// madeUpID starts the id of a call that came without one.
const madeUpID = "mull"

// Models lists the names of the models that the server offers.
func (c *Client) Models(ctx context.Context) ([]string, error) {
	type model struct {
		ID, Name string
		Methods  []string `json:"supportedGenerationMethods"`
	}
	var listed struct{ Data, Models []model }
	ctx, cancel := context.WithTimeout(ctx, 30*time.Second)
	defer cancel()
	err := c.exchange(ctx, http.MethodGet, c.Provider.format.modelsPath(), nil, func(answer io.Reader, _ string) error {
		return json.NewDecoder(answer).Decode(&listed)
	})
	if errors.Is(err, context.DeadlineExceeded) {
		err = &failure{cause: errSilent}
	}
	if failed, ok := errors.AsType[*failure](err); ok {
		return nil, c.explain(failed)
	}
	names := []string{}
	for _, one := range append(listed.Data, listed.Models...) {
		if one.Methods == nil || slices.Contains(one.Methods, "generateContent") {
			names = append(names, cmp.Or(one.ID, strings.TrimPrefix(one.Name, "models/")))
		}
	}
	slices.Sort(names)
	return slices.Compact(names), err
}

// exchange makes one HTTP request. Its error is ctx's, or else a *failure.
func (c *Client) exchange(outer context.Context, method, path string, body []byte, read func(io.Reader, string) error) error {
	ctx, cancel := context.WithCancelCause(outer)
	defer cancel(nil)
	silence := cmp.Or(c.Silence, usualSilence)
	watchdog := time.AfterFunc(silence, func() { cancel(errSilent) })
	defer watchdog.Stop()
	response, err := c.send(ctx, method, path, body)
	if err == nil {
		defer response.Body.Close()
		if response.StatusCode != http.StatusOK {
			return refusal(response)
		}
		answer := io.TeeReader(io.LimitReader(response.Body, largestAnswer), heartbeat{watchdog, silence})
		err = read(answer, response.Header.Get("Content-Type"))
	}
	if _, reported := errors.AsType[*failure](err); reported || err == nil {
		return err
	}
	return cmp.Or[error](outer.Err(), &failure{cause: cmp.Or(context.Cause(ctx), err), began: response != nil})
}

func (c *Client) send(ctx context.Context, method, path string, body []byte) (*http.Response, error) {
	address := *c.URL
	path, query, _ := strings.Cut(path, "?")
	address.Path, address.RawQuery = address.Path+path, cmp.Or(address.RawQuery, query)
	request, err := http.NewRequestWithContext(ctx, method, address.String(), bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("User-Agent", "Mulligan")
	c.Provider.format.authorize(request.Header, c.Key)
	// A redirect would take the key and the person's files to somewhere that they did not choose.
	client := http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	return client.Do(request)
}

// heartbeat puts off a timer whenever bytes arrive.
type heartbeat struct {
	timer *time.Timer
	after time.Duration
}

func (h heartbeat) Write(bytes []byte) (int, error) {
	h.timer.Reset(h.after)
	return len(bytes), nil
}

// eachEvent decodes each server-sent event, and reports whether the server said that it was done.
func eachEvent[T any](body io.Reader, visit func(T)) (done bool, err error) {
	for event, err := range sse.Read(body, &sse.ReadConfig{MaxEventSize: largestAnswer}) {
		if err != nil || event.Data == "[DONE]" {
			return err == nil, err
		}
		if event.Data == "" {
			continue
		}
		if err := decodeChunk([]byte(event.Data), visit); err != nil {
			return false, err
		}
	}
	return false, nil
}

// decodeChunk passes on one piece of a reply, unless it reports an error.
func decodeChunk[T any](data []byte, visit func(T)) error {
	if reported := reportedIn(data); reported != nil {
		return reported
	}
	var chunk T
	err := json.Unmarshal(data, &chunk)
	if err == nil {
		visit(chunk)
	}
	return err
}
