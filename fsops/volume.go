package fsops

import (
	"errors"
	"io"
	"io/fs"
	"time"
)

// Errors that every Volume reports alike, through errors.Is. The others that
// callers rely on are fs.ErrExist, fs.ErrNotExist, fs.ErrPermission and
// errors.ErrUnsupported.
var (
	ErrNotEmpty    = errors.New("the folder is not empty")
	ErrNotFolder   = errors.New("a parent is a file or a link, not a folder")
	ErrOtherVolume = errors.New("the names are on different volumes")
	ErrNoSpace     = errors.New("the drive is full")
	ErrBadName     = errors.New("the drive does not allow that name")
	ErrInUse       = errors.New("another program has the file open")
	ErrPlaceholder = errors.New("the file is online-only")
	ErrNoTrash     = errors.New("the drive has no usable trash")
)

// Reader is the half of a Volume that changes nothing.
//
// Paths are absolute, clean, in the platform's form, and raw bytes. Only
// Resolve follows links: elsewhere a link among a path's parents is
// ErrNotFolder, and a link at its end is the link itself.
type Reader interface {
	// Stat describes path without its Digest. A name that is missing, or whose
	// parent is missing, is the zero Version and no error.
	Stat(path string) (Version, error)
	// List returns a folder's entries in no order.
	List(folder string) ([]Entry, error)
	// Resolve follows every link in a path that exists.
	Resolve(path string) (string, error)
	ReadLink(path string) (string, error)
	// Open reads a regular file. It refuses a placeholder with ErrPlaceholder
	// and never blocks on a pipe or device.
	Open(path string) (ReadFile, error)
	// Mount describes the file system that holds an existing folder.
	Mount(folder string) (Mount, error)
	// Writable reports whether this user may make names in an existing folder.
	Writable(folder string) bool
	// Reading returns a view that keeps folders open between calls, which is
	// much faster. It is for one goroutine and a short run of calls: it may
	// not notice that another program has moved a folder.
	Reading() (view Reader, release func())
}

// Volume is a tree of files. No method replaces or truncates an existing name.
type Volume interface {
	Reader
	// Create makes a new file, or fails with fs.ErrExist. The umask applies.
	Create(path string, mode fs.FileMode) (io.WriteCloser, error)
	// Clone makes a new file, with any mode, that the system itself fills from
	// a regular one: by sharing its blocks where the drive can. It reports each
	// run of bytes to cloned, whose error ends it. With errors.ErrUnsupported,
	// nothing was made.
	Clone(from, to string, cloned func(bytes int64) error) error
	// Mkdir makes one folder, or fails with fs.ErrExist. The umask applies.
	Mkdir(path string, mode fs.FileMode) error
	Symlink(target, path string) error
	// Rename fails with fs.ErrExist if the new name is taken.
	Rename(from, to string) error
	// Exchange swaps two names atomically, or fails with errors.ErrUnsupported.
	Exchange(a, b string) error
	// Unlink removes a file or link for good. It is for Mulligan's own
	// temporary files and for bytes that are known to be safe elsewhere.
	Unlink(path string) error
	// Rmdir removes an empty folder, or fails with ErrNotEmpty.
	Rmdir(path string) error
	// CopyAttributes gives to the extended attributes of from, and its owner
	// where that is allowed. A volume that has no such things is no error.
	CopyAttributes(from, to string) error
	// Stamp sets the mode exactly and, unless it is zero, the modification
	// time. A link has only its time set. A volume without modes is no error.
	Stamp(path string, mode fs.FileMode, modTime int64) error
	// Flush makes these files' bytes and these folders' entries durable. It
	// passes over paths that are gone, and may flush a whole file system when
	// that is quicker.
	Flush(paths []string) error
	// FlushDrive flushes the whole file system that holds an existing folder,
	// or fails with errors.ErrUnsupported. A failed write is reported only once,
	// so its error stands for all that was written there before.
	FlushDrive(folder string) error
	// Writing is Reading for a view that also writes. The view does notice
	// folders that it renames or removes itself.
	Writing() (view Volume, release func())
}

// ReadFile is an open regular file.
type ReadFile interface {
	io.ReadSeekCloser
	io.ReaderAt
}

// Stamper is a new file that can be given what CopyAttributes and Stamp give
// while it and its source are open, which saves looking up their names.
type Stamper interface {
	// StampLike comes after the last write. If it reports false, both calls are still needed.
	StampLike(source ReadFile, version Version) bool
}

// Entry is one name in a folder.
type Entry struct {
	Name string
	Kind Kind
}

// Mount is one file system. Rename works only within one.
type Mount struct {
	Root         string // where it is mounted
	FoldsCase    bool   // names that differ only by case are one name
	WindowsNames bool   // it rejects the names that Windows does
	Remote       bool   // network or FUSE: reading may be slow or cost a download
}

// Trash is the desktop's own bin. A ticket is the path of an item inside it,
// so restoring is a Rename from the ticket followed by Forget.
type Trash interface {
	// Usable fails with ErrNoTrash if items in this folder could not be
	// trashed and restored. It changes nothing.
	Usable(volume Reader, folder string) error
	// Put moves path to the trash and never deletes it. It is safe for
	// concurrent use, each caller with its own volume view.
	Put(volume Volume, path string) (ticket string, err error)
	// Records names what must be flushed for a ticket to survive a power cut.
	Records(ticket string) []string
	// Forget drops the record of an item that has left the trash.
	Forget(volume Volume, ticket string) error
	// List returns what is in the trash that serves this existing folder.
	List(volume Reader, folder string) ([]Trashed, error)
}

// Trashed is an item in the trash.
type Trashed struct {
	Ticket   string
	Original string
	When     time.Time
}
