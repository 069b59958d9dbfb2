package stamp_test

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mulligan/app/guest/sharing"
	"mulligan/app/guest/stamp"
)

func page(entries, content string) []byte {
	return fmt.Appendf(nil, "%%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj\n"+
		"3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents 4 0 R%s>>endobj\n4 0 obj<</Length %d>>stream\n%s\nendstream endobj\ntrailer<</Root 1 0 R>>", entries, len(content), content)
}

func poppler(t *testing.T, pdf []byte, program string, args ...string) []byte {
	command := exec.Command(program, args...)
	command.Stdin = bytes.NewReader(pdf)
	out, err := command.Output()
	require.NoError(t, err)
	return out
}

// With MULLIGAN_TEST_PDFS naming a folder, every PDF under it is stamped too.
func TestPopplerShowsEachMarkInItsFieldAndNothingElseChanged(t *testing.T) {
	if _, err := exec.LookPath("pdftoppm"); err != nil {
		t.Skip("poppler is not installed")
	}
	const square = "0 0 m 200 200 90 90 re f"
	documents := map[string][]byte{
		"plain": page("", square), "on its side": page("/Rotate 90", square), "upside down and cropped": page("/Rotate 180/CropBox[100 50 500 700]", square),
		"left scaled and clipped": page("", "0.5 0 0 -0.5 0 800 cm q 190 190 200 200 re W n "+square),
	}
	if folder := os.Getenv("MULLIGAN_TEST_PDFS"); folder != "" {
		require.NoError(t, filepath.WalkDir(folder, func(path string, _ fs.DirEntry, err error) error {
			if strings.EqualFold(filepath.Ext(path), ".pdf") {
				documents[path[len(folder):]], err = os.ReadFile(path)
			}
			return err
		}))
	}
	job := stamp.Job{Compiled: t.TempDir(), Audit: []stamp.Section{{Title: "Document", Lines: []string{"the hash"}}}, Marks: []stamp.Mark{
		{Kind: sharing.SignatureField, Page: 1, X: 0.1, Y: 0.8, Width: 0.3, Height: 0.05, Text: "Zoë Quigley"},
		{Kind: sharing.TextField, Page: 1, X: 0.5, Y: 0.1, Width: 0.2, Height: 0.03, Text: strings.Repeat("too long ", 6)},
		{Kind: sharing.SignatureField, Page: 1, X: 0.6, Y: 0.6, Width: 0.3, Height: 0.05, Strokes: [][]stamp.Point{{{0, 0}, {300, 90}, {600, 0}}}},
	}}
	for name, original := range documents {
		t.Run(name, func(t *testing.T) {
			signed, err := stamp.Apply(t.Context(), original, job)
			require.NoError(t, err)
			var pictures [2]image.Image
			for i, pdf := range [][]byte{original, signed} {
				pictures[i], err = png.Decode(bytes.NewReader(poppler(t, pdf, "pdftoppm", "-png", "-cropbox", "-r", "60", "-singlefile", "-")))
				require.NoError(t, err)
			}
			inked, elsewhere := changes(pictures[0], pictures[1], job.Marks)
			assert.Zero(t, elsewhere)
			for i, pixels := range inked {
				assert.Greater(t, pixels, 20, "field %d", i)
			}
			sheets := strings.Split(string(poppler(t, signed, "pdftotext", "-", "-")), "\f")
			assert.Len(t, sheets, 2+bytes.Count(poppler(t, original, "pdftotext", "-", "-"), []byte("\f")))
			assert.Contains(t, sheets[len(sheets)-2], "the hash")
		})
	}
}

// changes counts the pixels that differ in each field, and outside all of them.
func changes(before, after image.Image, marks []stamp.Mark) (inked []int, elsewhere int) {
	inked = make([]int, len(marks))
	size := before.Bounds().Size()
	for pixel := range size.X * size.Y {
		x, y := pixel%size.X, pixel/size.X
		if before.At(x, y) == after.At(x, y) {
			continue
		}
		elsewhere++
		for i, m := range marks {
			width, height := float64(size.X), float64(size.Y)
			if image.Pt(x, y).In(image.Rect(int(m.X*width), int(m.Y*height), int((m.X+m.Width)*width), int((m.Y+m.Height)*height)).Inset(-1)) {
				inked[i], elsewhere = inked[i]+1, elsewhere-1
			}
		}
	}
	return inked, elsewhere
}
