package main

import (
	"fmt"
	"os"
	"strings"
)

// Window times a card of 100,000 rows in Chromium, by frontend/e2e/review.bench.ts.
func (b *bench) Window() {
	need("npm", "chromium")
	b.relay("frontend", "npm", "run", "--silent", "bench")
}

// LongDesktop times each feature in the real window, by app/desktop/realwindow.
func (b *bench) LongDesktop() {
	need("Xvfb")
	if _, err := os.Stat(b.program + "-desktop"); err != nil {
		check(skip("run make window"))
	}
	b.relay(".", "go", "test", "-vet=off", "-tags", "realwindow", "-run", "^$", "-bench", ".", "-benchtime", "1x", "./app/desktop/realwindow")
}

// relay prints the rows that another program measures.
func (b *bench) relay(folder string, command ...string) {
	for line := range strings.Lines(string(b.run(folder, "env", append([]string{"MULLIGAN_BIN=" + b.program}, command...)...))) {
		if strings.HasPrefix(line, "|") {
			fmt.Print(line)
		}
	}
}
