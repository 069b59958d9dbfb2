package disk

import (
	"golang.org/x/sys/unix"

	"mulligan/fsops"
)

// StampLike leaves a change of owner to CopyAttributes. It also leaves FUSE and
// network drives, some of which date a file when it is closed.
func (f *file) StampLike(source fsops.ReadFile, version fsops.Version) bool {
	original, ok := source.(*file)
	var from, to unix.Stat_t
	if !ok || unix.Fstat(original.fd, &from) != nil || unix.Fstat(f.fd, &to) != nil || from.Uid != to.Uid || from.Gid != to.Gid {
		return false
	}
	if system, err := describeFileSystem(&folder{fd: f.fd}, mountID{}); err != nil || system.Remote || system.WindowsNames {
		return false
	}
	return copyExtended(original.fd, f.fd) == nil &&
		(portableMode(to.Mode) == version.Mode || unix.Fchmod(f.fd, systemMode(version.Mode)) == nil) &&
		unix.UtimesNanoAt(f.fd, "", []unix.Timespec{to.Atim, unix.NsecToTimespec(version.ModTime)}, unix.AT_EMPTY_PATH) == nil
}
