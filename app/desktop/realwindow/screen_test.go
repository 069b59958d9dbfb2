//go:build realwindow && linux

// Package realwindow_test drives the built programs on a desktop of their own:
// a display, a window manager, a session bus and a notification server.
// `make test-window` runs it.
package realwindow_test

import (
	"bufio"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/godbus/dbus/v5"
	"github.com/stretchr/testify/require"
)

const patience = 90 * time.Second

// busConfig starts nothing on demand, so every process is one that the test ends.
const busConfig = `<busconfig><type>session</type><listen>unix:tmpdir=/tmp</listen>
<policy context="default"><allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/></policy></busconfig>`

type screen struct {
	testing.TB
	home string
	env  []string
	bus  *dbus.Conn
	// cli is the built mulligan. The window's program is beside it.
	cli string
	// unread names the landmarks and panels that are not looked into.
	unread []string
}

// newScreen is a display and a window manager, with no D-Bus.
func newScreen(t testing.TB) *screen {
	cli := os.Getenv("MULLIGAN_BIN")
	require.NotEmpty(t, cli, "run this with make test-window")
	home, err := filepath.EvalSymlinks(t.TempDir())
	require.NoError(t, err)
	s := &screen{TB: t, home: home, cli: cli, env: []string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + home, "XDG_RUNTIME_DIR=" + home, "LANG=C.UTF-8", "GSETTINGS_BACKEND=memory",
		"DBUS_SESSION_BUS_ADDRESS=unix:path=" + filepath.Join(home, "no-bus"),
	}}
	s.find("xdotool")
	s.find("wmctrl")
	s.env = append(s.env, "DISPLAY=:"+s.firstLine("Xvfb", "-displayfd", "1", "-screen", "0", "1440x900x24", "-nolisten", "tcp", "-noreset"))
	s.start(s.command("openbox"))
	s.until("the window manager starts", func() bool { return s.command("xdotool", "get_desktop").Run() == nil })
	t.Cleanup(func() { s.mulligan("stop") })
	return s
}

// withBus adds a session bus, accessibility and notifications.
func (s *screen) withBus() *screen {
	address := s.firstLine("dbus-daemon", "--print-address", "--config-file", s.write("bus.conf", busConfig))
	s.env = append(s.env, "DBUS_SESSION_BUS_ADDRESS="+address, "AT_SPI_BUS_ADDRESS="+address)
	var err error
	s.bus, err = dbus.Connect(address)
	require.NoError(s, err)
	s.Cleanup(func() { s.bus.Close() })
	s.start(s.command(s.find("/usr/libexec/at-spi2-registryd", "/usr/lib/at-spi2-registryd")))
	s.start(s.command("dunst", "-config", s.write("dunstrc", "[global]\nmarkup = full\n[urgency_normal]\ntimeout = 0\n")))
	for _, name := range []string{registry, notifications} {
		s.until(name+" starts", func() (owned bool) {
			_ = s.bus.BusObject().Call("org.freedesktop.DBus.NameHasOwner", 0, name).Store(&owned)
			return owned
		})
	}
	return s
}

func (s *screen) find(names ...string) string {
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	s.Skipf("%s is not installed", filepath.Base(names[0]))
	return ""
}

func (s *screen) command(name string, args ...string) *exec.Cmd {
	command := exec.Command(s.find(name), args...)
	command.Env, command.Dir = s.env, s.home
	return command
}

type process struct {
	*exec.Cmd
	ended context.Context
}

func (p process) running() bool { return p.ended.Err() == nil }

func (s *screen) start(command *exec.Cmd) process {
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
	command.WaitDelay = time.Second
	require.NoError(s, command.Start())
	ended, end := context.WithCancel(context.Background())
	go func() {
		_ = command.Wait()
		end()
	}()
	s.Cleanup(func() {
		group := -command.Process.Pid
		_ = syscall.Kill(group, syscall.SIGTERM)
		defer time.AfterFunc(5*time.Second, func() { _ = syscall.Kill(group, syscall.SIGKILL) }).Stop()
		<-ended.Done()
	})
	return process{command, ended}
}

// firstLine starts a server that prints its address when it is ready.
func (s *screen) firstLine(name string, args ...string) string {
	command := s.command(name, args...)
	out, err := command.StdoutPipe()
	require.NoError(s, err)
	s.start(command)
	line, err := bufio.NewReader(out).ReadString('\n')
	require.NoError(s, err, name)
	return strings.TrimSpace(line)
}

func (s *screen) run(name string, args ...string) string {
	s.Helper()
	out, err := s.command(name, args...).CombinedOutput()
	require.NoError(s, err, "%s %q: %s", name, args, out)
	return strings.TrimSpace(string(out))
}

// mulligan runs the command line, for which a waiting card is no failure.
func (s *screen) mulligan(args ...string) []byte {
	s.Helper()
	command := s.command(s.cli, args...)
	var complaint strings.Builder
	command.Stderr = &complaint
	out, err := command.Output()
	if command.ProcessState.ExitCode() != 3 {
		require.NoError(s, err, "mulligan %q: %s", args, &complaint)
	}
	return out
}

func (s *screen) write(name, text string) string {
	path := filepath.Join(s.home, name)
	require.NoError(s, os.MkdirAll(filepath.Dir(path), 0o755))
	require.NoError(s, os.WriteFile(path, []byte(text), 0o644))
	return path
}

func (s *screen) until(what string, happened func() bool) {
	s.Helper()
	for deadline := time.Now().Add(patience); !happened(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			s.Fatalf("gave up waiting until %s. On screen:\n%s", what, s.describe())
		}
	}
}

func (s *screen) launch(args ...string) process {
	command := s.command(s.cli+"-desktop", args...)
	command.Stderr = s.Output()
	return s.start(command)
}

// window is the id of the visible window with that title, or empty.
func (s *screen) window(title string) string {
	out, _ := s.command("xdotool", "search", "--onlyvisible", "--name", "^"+title+"$").Output()
	return strings.TrimSpace(string(out))
}

func (s *screen) activate(title string) (id string) {
	s.Helper()
	s.until("“"+title+"” is the window in front", func() bool {
		id = s.window(title)
		_ = s.command("xdotool", "windowactivate", id).Run()
		active, _ := s.command("xdotool", "getactivewindow").Output()
		return id != "" && strings.TrimSpace(string(active)) == id
	})
	return id
}

// closeWindow does what the title bar's button does. Alt+F4 can be lost, since
// the first synthetic key makes the window manager bind its keys afresh.
func (s *screen) closeWindow() {
	s.Helper()
	s.run("wmctrl", "-i", "-c", s.activate("Mulligan"))
	s.until("the window closes", func() bool { return s.window("Mulligan") == "" })
}
