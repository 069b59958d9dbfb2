//go:build linux || darwin

package disk

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sys/unix"

	"mulligan/fsops"
)

const cachedFolders = 64

// folder is an open handle, reached through no link.
type folder struct {
	path  string
	fd    int
	mount *fsops.Mount // nil until asked for
}

// cache is what a view remembers.
type cache struct {
	folders []*folder // the latest used first
	mounts  map[mountID]fileSystem
}

func (c *cache) release() {
	for _, f := range c.folders {
		_ = unix.Close(f.fd)
	}
	c.folders = nil
}

// forget closes path and everything inside it, in any letter case, because
// the volume may take both spellings for one folder.
func (c *cache) forget(path string) {
	if c == nil {
		return
	}
	c.folders = slices.DeleteFunc(c.folders, func(f *folder) bool {
		n := len(path)
		inside := (len(f.path) == n || len(f.path) > n && f.path[n] == '/') && strings.EqualFold(f.path[:n], path)
		if inside {
			_ = unix.Close(f.fd)
		}
		return inside
	})
}

// folder opens path. The caller passes the result to done.
func (v volume) folder(path string) (*folder, error) {
	c := v.cache
	if c != nil {
		for i, f := range c.folders {
			if f.path == path {
				copy(c.folders[1:], c.folders[:i])
				c.folders[0] = f
				return f, nil
			}
		}
	}
	fd, err := openFolder(path, handleFlags)
	if err != nil {
		return nil, err
	}
	f := &folder{path: path, fd: fd}
	if c != nil {
		if last := cachedFolders - 1; len(c.folders) > last {
			_ = unix.Close(c.folders[last].fd)
			c.folders = c.folders[:last]
		}
		c.folders = slices.Insert(c.folders, 0, f)
	}
	return f, nil
}

func (v volume) done(f *folder) {
	if v.cache == nil {
		_ = unix.Close(f.fd)
	}
}

// at runs call on path's name within its parent.
func (v volume) at(path string, call func(parent int, name string) error) error {
	parent, name := split(path)
	f, err := v.folder(parent)
	if isAny(err, unix.EPERM, unix.EACCES) {
		// macOS will not open its trash or a drop box, but lets a known name in one be used.
		// RACE: a parent that becomes a link between these calls is followed.
		if resolved, _ := resolve(parent); resolved == parent {
			return retry(func() error { return call(unix.AT_FDCWD, path) })
		}
	}
	if err != nil {
		return err
	}
	defer v.done(f)
	return retry(func() error { return call(f.fd, name) })
}

func split(path string) (parent, name string) {
	if path == "/" {
		return "/", "."
	}
	return fsops.Split(path)
}

// retry repeats a call that a signal interrupted, as happens on FUSE and network mounts.
func retry(call func() error) error {
	for {
		if err := call(); err == nil || !errors.Is(err, unix.EINTR) {
			return err
		}
	}
}

func openFolder(path string, flags int) (fd int, err error) {
	if !filepath.IsAbs(path) {
		return -1, errNotAbsolute
	}
	flags |= unix.O_DIRECTORY | unix.O_CLOEXEC
	err = retry(func() error {
		fd, err = openWithoutLinks(path, flags)
		return err
	})
	if !isAny(err, unix.ENOSYS, unix.EPERM, unix.ENAMETOOLONG) {
		return fd, err
	}
	// An old kernel, a sandbox or a very long path: go one name at a time.
	if path == "/" {
		return unix.Open(path, flags, 0)
	}
	err = volume{}.at(path, func(parent int, name string) error {
		fd, err = unix.Openat(parent, name, flags|unix.O_NOFOLLOW, 0)
		return err
	})
	return fd, err
}
