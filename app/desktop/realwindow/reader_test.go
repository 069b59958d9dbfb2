//go:build realwindow && linux

package realwindow_test

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/godbus/dbus/v5"
)

// The window is read and pressed through AT-SPI, as a screen reader does it.

const (
	registry = "org.a11y.atspi.Registry"
	atspi    = "org.a11y.atspi."
)

type ref struct {
	Owner string
	Path  dbus.ObjectPath
}

type control struct {
	dbus.BusObject
	role       uint32
	name, text string
}

func (c control) do(method string, args ...any) bool {
	var done bool
	return c.Call(atspi+method, 0, args...).Store(&done) == nil && done
}

func (c control) is(state uint) bool {
	var states []uint32
	return c.Call(atspi+"Accessible.GetState", 0).Store(&states) == nil && states[0]&(1<<state) != 0
}

// The states and roles that the tests ask about, as AT-SPI numbers them.
const (
	enabled = 8
	focused = 12

	panel    = 39
	button   = 43
	field    = 61
	entry    = 79
	landmark = 110
)

// controls lists all that is on screen. What vanishes meanwhile comes out blank.
func (s *screen) controls() (all []control) {
	var visit func(ref)
	visit = func(at ref) {
		c := control{BusObject: s.bus.Object(at.Owner, at.Path)}
		var interfaces []string
		var children int32
		_ = c.Call(atspi+"Accessible.GetRole", 0).Store(&c.role)
		_ = c.Call(atspi+"Accessible.GetInterfaces", 0).Store(&interfaces)
		_ = c.StoreProperty(atspi+"Accessible.Name", &c.name)
		_ = c.StoreProperty(atspi+"Accessible.ChildCount", &children)
		if slices.Contains(interfaces, atspi+"Text") {
			_ = c.Call(atspi+"Text.GetText", 0, int32(0), int32(-1)).Store(&c.text)
		}
		if all = append(all, c); (c.role == landmark || c.role == panel) && slices.Contains(s.unread, c.name) {
			return
		}
		for i := range children { // GetChildren does not cross from GTK into the page
			var child ref
			if c.Call(atspi+"Accessible.GetChildAtIndex", 0, i).Store(&child) == nil && child.Owner != "" {
				visit(child)
			}
		}
	}
	if s.bus != nil {
		visit(ref{registry, "/org/a11y/atspi/accessible/root"})
	}
	return all
}

func (s *screen) describe() string {
	var lines strings.Builder
	for _, c := range s.controls() {
		if text := strings.Trim(c.text, "\ufffc"); c.name+text != "" {
			fmt.Fprintf(&lines, "%d %q %q\n", c.role, c.name, text)
		}
	}
	return lines.String()
}

// await waits for an enabled control, of that role and with a name that begins so, for which then succeeds.
func (s *screen) await(role uint32, name string, then func(control) bool) {
	s.Helper()
	s.until("“"+name+"” answers", func() bool {
		return slices.ContainsFunc(s.controls(), func(c control) bool {
			return c.role == role && strings.HasPrefix(c.name, name) && c.is(enabled) && then(c)
		})
	})
}

func (s *screen) press(name string) {
	s.Helper()
	s.await(button, name, func(c control) bool { return c.do("Action.DoAction", int32(0)) })
}

func (s *screen) see(text string) {
	s.Helper()
	s.until("“"+text+"” shows", func() bool { return strings.Contains(s.describe(), text) })
}

func (s *screen) compose(message string) {
	s.Helper()
	s.activate("Mulligan")
	s.await(entry, "Message", func(c control) bool { return c.do("Component.GrabFocus") && c.is(focused) })
	s.run("xdotool", "type", message)
	s.see(strconv.Quote(message))
}

func (s *screen) send() { s.run("xdotool", "key", "Return") }
