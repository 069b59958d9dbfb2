package engine

import (
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"

	"golang.org/x/sync/errgroup"

	"mulligan/fsops"
)

func (w work) stageCopy() error {
	from, to := w.step.From, w.step.Detail.Staged
	source, err := w.copyEntry(w.volume, from, to)
	var tree []fsops.TreeEntry
	if err == nil && source.Kind == fsops.Folder {
		if tree, err = w.copyTree(); err == nil {
			err = finishCopy(w.volume, from, to, source)
		}
	}
	if err != nil {
		return err
	}
	return w.noteStaged(source.Digest, tree)
}

// copyEntry copies a file or link, or makes an empty folder, and returns its source.
func (w work) copyEntry(volume fsops.Volume, from, to string) (fsops.Version, error) {
	source, err := volume.Stat(from)
	if err != nil {
		return source, err
	}
	stamped := false
	switch source.Kind {
	case fsops.Absent:
		return source, fsops.ChangedSince
	case fsops.Special:
		return source, fsops.NotAFile
	case fsops.Folder:
		return source, volume.Mkdir(to, 0o700)
	case fsops.Link:
		var target string
		if target, err = volume.ReadLink(from); err == nil {
			source.Digest, err = fsops.DigestOf([]byte(target)), volume.Symlink(target, to)
		}
	case fsops.File:
		source.Digest, stamped, err = w.copyFile(volume, from, to, source)
		w.flushAsItGoes(volume, to)
	}
	if err != nil {
		return source, err
	}
	if now, err := volume.Stat(from); err != nil || now.Size != source.Size || now.ModTime != source.ModTime || now.Inode != source.Inode {
		return source, fsops.ChangedSince
	}
	if stamped {
		return source, nil
	}
	return source, finishCopy(volume, from, to, source)
}

// worthCloning is the size from which a clone repays its extra calls.
const worthCloning = 1 << 20

// copyFile also reports whether it has done what finishCopy would.
func (w work) copyFile(volume fsops.Volume, from, to string, version fsops.Version) (_ fsops.Digest, stamped bool, _ error) {
	source, err := volume.Open(from)
	if err != nil {
		return "", false, err
	}
	defer source.Close()
	if version.Size >= worthCloning {
		if digest, err := w.clone(volume, source, from, to, version.Size); !errors.Is(err, errors.ErrUnsupported) {
			return digest, false, err
		}
	}
	mode := fs.FileMode(0o600)
	if to != w.step.Detail.Staged { // its staged folder keeps others out
		mode |= version.Mode.Perm()
	}
	target, err := volume.Create(to, mode)
	if err != nil {
		return "", false, err
	}
	digest, err := fsops.CopyAndDigest(target, stoppable{w.ctx, source})
	if stamper, ok := target.(fsops.Stamper); ok && err == nil {
		stamped = stamper.StampLike(source, version)
	}
	return digest, stamped, errors.Join(err, target.Close())
}

// clone hashes each run of the source while the system copies the next.
func (w work) clone(volume fsops.Volume, source io.Reader, from, to string, size int64) (fsops.Digest, error) {
	hasher := fsops.NewHasher()
	var hashing errgroup.Group
	err := volume.Clone(from, to, func(bytes int64) error {
		if err := errors.Join(hashing.Wait(), w.ctx.Err()); err != nil {
			return err
		}
		size -= bytes
		hashing.Go(func() error { return hasher.Copy(io.Discard, stoppable{w.ctx, io.LimitReader(source, bytes)}) })
		return nil
	})
	if err = cmp.Or(hashing.Wait(), err); err == nil && size != 0 {
		err = fsops.ChangedSince
	}
	return hasher.Finish(), err
}

func finishCopy(volume fsops.Volume, from, to string, source fsops.Version) error {
	if err := volume.CopyAttributes(from, to); err != nil {
		return err
	}
	return volume.Stamp(to, source.Mode, source.ModTime)
}

// stoppable lets Stop end the copy of a huge file.
type stoppable struct {
	ctx context.Context
	io.Reader
}

func (s stoppable) Read(buffer []byte) (int, error) {
	if err := s.ctx.Err(); err != nil {
		return 0, err
	}
	return s.Reader.Read(buffer)
}
