package cli

import (
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/fatih/color"
	"github.com/rivo/uniseg"
	"golang.org/x/term"

	"mulligan/app/card"
	"mulligan/app/thread"
	"mulligan/fsops"
)

// view writes text for people.
type view struct {
	*session
	to io.Writer
}

func (s *session) view(to io.Writer) view { return view{s, to} }

func (v view) line(format string, args ...any) { _, _ = fmt.Fprintf(v.to, format+"\n", args...) }

// prose prints escaped sentences, breaking them between words on a terminal.
func (v view) prose(text string) {
	room, _, err := term.GetSize(int(os.Stdout.Fd()))
	if err != nil || room == 0 || strings.Contains(text, "\n") {
		v.line("%s", text)
		return
	}
	words, used := strings.Split(text, " "), -1
	for i, word := range words {
		if used += 1 + width(word); used > room && i > 0 {
			words[i], used = "\n"+word, width(word)
		}
	}
	v.line("%s", strings.ReplaceAll(strings.Join(words, " "), " \n", "\n"))
}

func paint(attribute color.Attribute, text string) string {
	if color.NoColor || text == "" {
		return text
	}
	return color.New(attribute).Sprint(text)
}

func bold(text string) string   { return paint(color.Bold, text) }
func faint(text string) string  { return paint(color.Faint, text) }
func green(text string) string  { return paint(color.FgGreen, text) }
func yellow(text string) string { return paint(color.FgYellow, text) }
func red(text string) string    { return paint(color.FgRed, text) }

// escapeLines makes text of several lines safe for a terminal.
func escapeLines(text string) string {
	lines := strings.Split(strings.ReplaceAll(text, "\t", "    "), "\n")
	for i, line := range lines {
		lines[i] = fsops.Escape(line)
	}
	return strings.Join(lines, "\n")
}

func counted(count int, noun string) string {
	return card.Count(count, noun, noun+"s")
}

func when(moment time.Time) string { return moment.Local().Format("2006-01-02 15:04") }

// width is how many cells text takes on screen, not counting its colours.
func width(text string) (cells int) {
	for text != "" {
		before, after, _ := strings.Cut(text, "\x1b[")
		cells += uniseg.StringWidth(before)
		_, text, _ = strings.Cut(after, "m")
	}
	return cells
}

func truncate(text string, cells int) string {
	for graphemes := uniseg.NewGraphemes(text); graphemes.Next(); {
		if cells -= graphemes.Width(); cells < 0 {
			end, _ := graphemes.Positions()
			return text[:end]
		}
	}
	return text
}

// columns lines up cells that are already escaped.
func (v view) columns(indent string, rows [][]string) {
	var widths []int
	for column := 0; slices.ContainsFunc(rows, func(row []string) bool { return column < len(row) }); column++ {
		widths = append(widths, columnWidth(rows, column))
	}
	for _, row := range rows {
		var line strings.Builder
		for i, cell := range row {
			if widths[i] > 0 {
				line.WriteString(cell + strings.Repeat(" ", 2+max(0, widths[i]-width(cell))))
			}
		}
		v.line("%s%s", indent, strings.TrimRight(line.String(), " "))
	}
}

// columnWidth leaves out a very long cell among short ones, which only pushes its own row out.
func columnWidth(rows [][]string, column int) int {
	const alwaysFits = 48
	var widths []int
	for _, row := range rows {
		if column < len(row) {
			widths = append(widths, width(row[column]))
		}
	}
	slices.Sort(widths)
	fitting, _ := slices.BinarySearch(widths, 1+max(alwaysFits, widths[len(widths)/2]*3/2))
	return max(widths[fitting-1], min(1, widths[len(widths)-1]))
}

func (v view) table(table thread.Table) {
	rows := make([][]string, 1, 1+len(table.Rows))
	for _, column := range table.Columns {
		rows[0] = append(rows[0], faint(fsops.Escape(column.Name)))
	}
	for _, cells := range table.Rows {
		row := make([]string, len(cells))
		for i, cell := range cells {
			row[i] = fsops.Escape(cell)
			if size, err := strconv.ParseUint(cell, 10, 64); err == nil && i < len(table.Columns) && table.Columns[i].Kind == thread.SizeColumn {
				row[i] = humanize.Bytes(size)
			}
		}
		rows = append(rows, row)
	}
	v.columns("  ", rows)
	if more := table.Total - len(table.Rows); more > 0 {
		v.line("  %s", faint("and "+counted(more, "more row")))
	}
}
