package organize

import (
	"context"
	"slices"
	"time"

	"mulligan/fsops"
	"mulligan/fsops/drive"
)

// Work is a run through the bytes of some files, which may have to be allowed first.
type Work struct {
	// What is read from each file.
	Title, What string
	Files       []*File
	Estimate    time.Duration
	Do          func(ctx context.Context, report func(done, total int)) error
}

// readable keeps the files that have bytes which may be read, and splits off those that are online-only.
func (f *Finder) readable(files []*File) (local, online []*File) {
	files = slices.DeleteFunc(files, func(file *File) bool {
		return file.Kind != fsops.File || file.Stays != "" || Unfinished(file.Name()) || f.MayRead != nil && f.MayRead(file.Path) != nil
	})
	f.Stat(files)
	finder, drives := drive.NewFinder(f.Files), map[string]drive.Drive{}
	providerOf := func(folder string) drive.Drive {
		if _, known := drives[folder]; !known {
			drives[folder], _ = finder.Of(folder) // an unknown drive still knows a placeholder
		}
		return drives[folder]
	}
	for _, file := range files {
		if drive.MayBeOnlineOnly(file.Name(), file.Version) && providerOf(file.Folder()).OnlineOnly(file.Name(), file.Version) {
			file.Stays, online = "It is online-only, so it cannot be read without downloading it.", append(online, file)
		} else if file.Version.Size > 0 {
			local = append(local, file)
		}
	}
	return local, online
}

// estimate times a look at some of the files, which is all that may be done
// before asking, and allows for their bytes at the pace of a slow disk.
func (f *Finder) estimate(files []*File) time.Duration {
	sample, start := files[:min(len(files), 16)], time.Now()
	for _, file := range sample {
		_, _ = f.Files.Stat(file.Path)
	}
	total := time.Since(start) * time.Duration(len(files)) / time.Duration(len(sample))
	for _, file := range files {
		total += time.Duration(file.Version.Size) * 5 * time.Nanosecond
	}
	return total
}
