package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// LongShapes gathers and copies 20,000 files from trees of other shapes.
func (b *bench) LongShapes() {
	for _, shape := range []struct {
		name string
		path func(int) string
	}{
		{"200 folders deep", func(i int) string { return fmt.Sprintf("%s%d.txt", strings.Repeat("level/", i/100), i) }},
		{"each in its own folder", func(i int) string { return fmt.Sprintf("folder %d/%[1]d.txt", i) }},
		{"with 240-byte Unicode names", func(i int) string {
			return fmt.Sprintf("%s%05d.txt", strings.Repeat("領収書e\u0301Ü🙂счёт ", 8), i)
		}},
	} {
		p := b.pileOf(20_000, shape.path)
		list := p.folder + ".list"
		check(os.WriteFile(list, []byte(strings.Join(p.names, "\x00")), 0o600))
		mv := side{name: "`xargs mv`", work: func() { b.run(p.in(), "xargs", "-0", "-a", list, "mv", "-t", p.out()) }, after: func() {
			for _, name := range p.names {
				check(os.Rename(filepath.Join(p.out(), filepath.Base(name)), filepath.Join(p.in(), name)))
			}
		}}
		flushed := side{name: "`xargs mv` and `sync`", work: func() { mv.work(); b.run(p.folder, "sync", "-f", ".") }, after: mv.after}
		b.compare("Move 20,000 files, "+shape.name, p.moving(""), mv, flushed)
		p.compareCopying("Copy 20,000 files, "+shape.name, p.setAside)
	}
}
