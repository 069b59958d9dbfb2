//go:build realwindow && linux

package realwindow_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// job is a request, what shows once it is answered, and whether that is a card to apply and undo.
type job struct {
	name, request, answer string
	changes               bool
}

// BenchmarkFeatures times each feature until a screen reader finds its result.
// `make bench ROWS=desktop` runs it once and shows its rows.
func BenchmarkFeatures(b *testing.B) {
	for _, count := range []int{24, 20_000, 200_000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			s := newScreen(b).withBus()
			s.unread = []string{"Mulligan", "Folder", "Results"} // the side panes and tables would make each look slow
			for i := range count {
				line := fmt.Sprintf("line of %07d\n", i)
				s.write(fmt.Sprintf("Mess/file-%07d.%s", i, []string{"jpg", "zip", "mp3", "txt"}[i%4]), strings.Repeat(line, 1+i%100))
			}
			s.run("cp", "Mess/file-0000000.jpg", "Mess/file-0000004.jpg")
			s.mulligan("config", "set", "apply-on-its-own", "0")
			s.mulligan("config", "set", "ask-once", "2000000")
			s.mulligan("config", "set", "max-files-read", "2000000")
			s.mulligan("stop")
			s.run("sync", "-f", ".")
			timed := func(work string, start func(), result string) {
				start()
				began := time.Now()
				s.until("“"+result+"” shows", func() bool {
					time.Sleep(time.Since(began) / 10) // looking without a pause would take a core from the work
					return s.showsOrReads(result)
				})
				fmt.Printf("\n| Desktop, %d files: %s | %d ms | | | |\n", count, work, time.Since(began).Milliseconds())
			}
			timed("launch, starting the service", func() { s.launch() }, "Choose a folder")
			s.chooseFolder(filepath.Join(s.home, "Mess"))
			for _, job := range []job{
				{"the largest files", "show the 3 largest files", "I found 3", false},
				{"search the text files", `find text files that mention "of 0000003"`, "I found 1", false},
				{"what takes space", "what is taking space?", "takes the most", false},
				{"duplicates", "find duplicates", "file-0000004", false},
				{"organize by type", "organize by type", "Not now", true},
				{"rename all", "add the prefix old_ to all files", "Not now", true},
				{"copy the images", "copy the images to Backup", "Not now", true},
				{"trash the images", "trash the images", "Not now", true},
				{"edit one file in a hundred", `replace "line" with "row" in *03.txt`, "Not now", true},
				{"where a file went", "where did file-0000003.txt go?", "There", false},
			} {
				s.compose(job.request)
				if timed(job.name, s.send, job.answer); job.changes {
					timed("apply that", func() { s.press("Apply ") }, `"Applied"`)
					timed("undo that", func() { s.press("Undo") }, `"Undone"`)
					require.Len(b, s.glob("Mess/*"), count)
				}
				s.run("xdotool", "key", "ctrl+n") // a long transcript would make each look slow too
				s.until("a new conversation opens", func() bool { return strings.Contains(s.describe(), "What should happen") })
			}
			timed("finding what is on screen already", func() {}, "Message")
		})
	}
}

// showsOrReads looks once for text, and allows a "Read many files" card if it meets one.
func (s *screen) showsOrReads(text string) bool {
	shown := s.describe()
	if strings.Contains(shown, `"Read them"`) {
		s.press("Read them")
		return false
	}
	return strings.Contains(shown, text)
}
