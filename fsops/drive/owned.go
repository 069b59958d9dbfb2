package drive

import (
	"path/filepath"
	"strings"

	"mulligan/fsops"
)

// Owns reports whether a name is a provider's own, a drive's trash, an Office
// lock file, or one of Mulligan's temporary names. Most are known on any
// drive, because a plain folder may have a synced one inside it.
func (d Drive) Owns(name string) bool {
	if d.Name != "" && (strings.EqualFold(name, "desktop.ini") || strings.EqualFold(name, "thumbs.db") || name == ".DS_Store" || name == "Icon\r") {
		return true
	}
	if name == "" || !strings.Contains(".~$", name[:1]) {
		return false
	}
	switch name {
	case ".stignore", ".stversions", ".dropbox.attr", ".nextcloudsync.log", ".owncloudsync.log", ".sync-exclude.lst",
		".file-revisions-by-id", ".Trash", ".Trashes", "$RECYCLE.BIN", "$Recycle.Bin":
		return true
	}
	for _, prefix := range []string{".~mulligan-", "~$", ".~lock.", ".syncthing.", "~syncthing~", ".Trash-"} {
		if strings.HasPrefix(name, prefix) {
			return true
		}
	}
	database := strings.TrimSuffix(strings.TrimSuffix(name, "-wal"), "-shm")
	return markedBy(fsops.Entry{Name: database, Kind: fsops.File}) != ""
}

// IsConflictCopy reports whether a provider gave a name to the losing side of
// two edits. Such a file is the person's, and is not the file it is named after.
func IsConflictCopy(name string) bool {
	name = strings.ToLower(name)
	return strings.Contains(name, ".sync-conflict-") || strings.Contains(name, "conflicted copy") || strings.Contains(name, "_conflict-")
}

// IsOpen reports whether an Office or LibreOffice lock file stands beside a document.
func IsOpen(volume fsops.Reader, path string) bool {
	folder, name := fsops.Split(path)
	exists := func(lock string) bool {
		version, _ := volume.Stat(fsops.Child(folder, lock))
		return version.Exists()
	}
	switch extension := filepath.Ext(name); strings.ToLower(extension) {
	case ".docx", ".docm", ".doc", ".dotx", ".rtf", ".odt":
		// Word keeps the lock's name short by dropping up to two first letters.
		letters := []rune(name)
		dropped := min(2, len(letters)-len(extension)-6)
		if dropped > 0 && exists("~$"+string(letters[dropped:])) {
			return true
		}
		fallthrough
	case ".xlsx", ".xlsm", ".xlsb", ".xls", ".ods", ".csv", ".pptx", ".pptm", ".ppt", ".odp", ".odg":
		return exists("~$"+name) || exists(".~lock."+name+"#")
	}
	return false
}
