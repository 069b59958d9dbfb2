package mcp

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"mulligan/app/card"
	"mulligan/app/gate"
	"mulligan/app/tools"
	"mulligan/fsops"
)

const progressEvery = 2 * time.Second

// job is a tool at work. It can outlast the call that started it.
type job struct {
	tool   tools.Tool
	args   json.RawMessage
	cancel context.CancelFunc
	// shown is signalled for each card that waits, and done is closed once result is set.
	shown, done chan struct{}
	result      *result

	// The client's lock guards these.
	card      fsops.ID   // the latest
	ids       []fsops.ID // by which it can be waited for
	waiters   int
	delivered bool
}

func (j *job) finished() bool {
	select {
	case <-j.done:
		return true
	default:
		return false
	}
}

type waitArgs struct {
	ID fsops.ID `json:"id" jsonschema:"the id in a pending result"`
}

// waitTool only describes itself, since it waits on a call and not on files.
func waitTool() tools.Tool {
	return tools.Read[waitArgs, tools.Text]("wait_for_decision",
		"Wait for the result of a call that answered “pending”. If it is still pending, call this again. It cannot answer a card.", nil)
}

func (c *client) answer(ctx context.Context, call *sdk.CallToolRequest) *result {
	defer c.attend()()
	j, err := c.join(call)
	if err != nil {
		return resultOf(nil, err)
	}
	outcome := c.await(ctx, call, j)
	c.mu.Lock()
	defer c.mu.Unlock()
	j.waiters--
	if outcome == nil && j.finished() {
		outcome = j.result
	}
	if outcome == nil {
		return c.pending(j)
	}
	if j.delivered = j.finished(); j.delivered {
		j.args = nil
	}
	if len(j.ids) == 0 && j.delivered {
		c.jobs = slices.DeleteFunc(c.jobs, func(other *job) bool { return other == j })
	}
	return outcome
}

// join finds the job that a call repeats or waits for, or else starts one.
func (c *client) join(call *sdk.CallToolRequest) (j *job, err error) {
	name, args := call.Params.Name, call.Params.Arguments
	c.mu.Lock()
	defer c.mu.Unlock()
	if name == "wait_for_decision" {
		j, err = c.pendingJob(args)
	} else if at := slices.IndexFunc(c.jobs, func(j *job) bool { return j.isRepeatedBy(name, args) }); at >= 0 {
		j = c.jobs[at]
	} else {
		j, err = c.start(call)
	}
	if err == nil {
		j.waiters++
	}
	return j, err
}

func (j *job) isRepeatedBy(name string, args json.RawMessage) bool {
	if j.delivered || j.tool.Name != name || !j.tool.Writes && len(j.ids) == 0 {
		return false
	}
	first, second := j.args.Clone(), args.Clone()
	return first.Canonicalize() == nil && second.Canonicalize() == nil && slices.Equal(first, second)
}

func (c *client) pendingJob(args json.RawMessage) (*job, error) {
	var in waitArgs
	_ = json.Unmarshal(args, &in) // without an id, no job is found
	for _, j := range c.jobs {
		if j.card == in.ID && in.ID != "" || slices.Contains(j.ids, in.ID) {
			return j, nil
		}
	}
	return nil, fsops.Problemf("No call is pending with the id “%s”.", fsops.Escape(string(in.ID))).
		Hintf("A card expires after 5 minutes with no call, and when Mulligan restarts. The history shows what was applied.")
}

func (c *client) start(call *sdk.CallToolRequest) (*job, error) {
	at := slices.IndexFunc(c.tools(), func(tool tools.Tool) bool { return tool.Name == call.Params.Name })
	if at < 0 {
		return nil, fsops.Problemf("There is no tool “%s”.", fsops.Escape(call.Params.Name))
	}
	env, err := c.env(call.Session)
	if err != nil {
		return nil, err
	}
	args := call.Params.Arguments
	j := &job{tool: c.tools()[at], args: args, shown: make(chan struct{}, 1), done: make(chan struct{})}
	ctx, cancel := context.WithCancel(gate.OnWaiting(context.Background(), func(shown card.Card) { c.note(j, shown) }))
	j.cancel, c.jobs = cancel, append(c.jobs, j)
	go func() {
		defer close(j.done)
		defer cancel()
		defer func() {
			if cause := recover(); cause != nil { // one call must not take the service down
				j.result = resultOf(nil, fmt.Errorf("%s failed unexpectedly: %v", j.tool.Name, cause))
			}
		}()
		j.result = resultOf(j.tool.Run(ctx, env, args))
	}()
	return j, nil
}

func (c *client) note(j *job, shown card.Card) {
	c.mu.Lock()
	defer c.mu.Unlock()
	j.card = shown.ID
	select {
	case j.shown <- struct{}{}:
	default:
	}
}

// await returns the job's result, or nil if the client should not be kept any longer.
func (c *client) await(ctx context.Context, call *sdk.CallToolRequest, j *job) *result {
	deadline, tick, leaving := time.After(c.Patience), time.Tick(progressEvery), c.leaving.Done()
	for step := 1; ; step++ {
		select {
		case <-j.done:
			return j.result
		case <-deadline:
			return nil
		case <-ctx.Done():
			return c.withdraw(j)
		case <-leaving:
			leaving = nil
		case <-j.shown:
		case <-tick:
		}
		c.mu.Lock()
		asking, state := c.isAsking(j), c.describe(j)
		c.mu.Unlock()
		if asking && c.leaving.Err() != nil {
			j.cancel()
		} else if token := call.Params.GetProgressToken(); token != nil {
			_ = call.Session.NotifyProgress(ctx, &sdk.ProgressNotificationParams{ProgressToken: token, Progress: float64(step), Message: state}) // it is only a courtesy
		}
	}
}

// withdraw ends a job, unless another call is still waiting for it.
func (c *client) withdraw(j *job) *result {
	c.mu.Lock()
	shared := j.waiters > 1
	c.mu.Unlock()
	if shared {
		return resultOf(nil, context.Canceled)
	}
	j.cancel()
	<-j.done
	return j.result
}

func (c *client) isAsking(j *job) bool {
	shown, err := c.host.Card(j.card)
	return err == nil && shown.State == card.Waiting
}

func (c *client) describe(j *job) string {
	shown, err := c.host.Card(j.card)
	switch {
	case err != nil || shown.Settled():
		return "Mulligan is still working on this."
	case shown.State == card.Waiting:
		command := "mulligan approve " + string(shown.ID)
		if shown.Large {
			command += fmt.Sprintf(" --confirm %d", shown.Items)
		}
		return fmt.Sprintf("Nothing has changed yet: “%s” needs the person's OK. They can answer in the Mulligan window, or in a terminal with: %s", shown.Title, command)
	case shown.Progress != nil:
		return "Mulligan is still working on this: " + shown.Progress.Text + "."
	}
	return strings.TrimSpace("Mulligan is still working on this. " + shown.Notice)
}

// pending is marked as an error so that no client takes it for success. The caller holds the lock.
func (c *client) pending(j *job) *result {
	id := j.card
	if id == "" {
		id = fsops.ID(strings.ToLower(rand.Text()[:10]))
	}
	j.ids = append(j.ids, id)
	text := fmt.Sprintf("Pending. %s\nTo get the result, call wait_for_decision with {\"id\":%q}. Do not answer a card yourself.", c.describe(j), id)
	return &result{IsError: true, Content: textBlock(text), Structured: map[string]string{"content": text, "status": "pending", "id": string(id)}}
}
