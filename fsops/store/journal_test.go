package store

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mulligan/fsops"
)

func sample(id fsops.ID) *fsops.Receipt {
	file := fsops.Version{Kind: fsops.File, Links: 1, Mode: 0o640, Size: 3, ModTime: -1, Inode: 1 << 63, Digest: fsops.DigestOf(nil)}
	return &fsops.Receipt{
		ID: id, Folder: "/caf\xe9", Approval: fsops.ByPerson,
		Steps: []fsops.Step{
			{Op: fsops.OpMove, From: "/caf\xe9/a\n", To: "/caf\xe9/b", Before: file, Needs: []int32{1}, Detail: &fsops.StepDetail{Parked: "/p"}},
			{Op: fsops.OpTrash, From: "/caf\xe9/b", Before: file},
		},
		Waves:   []fsops.Wave{{Phase: fsops.Leave, Steps: []int32{0, 1}}, {Phase: fsops.Arrive, Steps: []int32{0}}},
		Results: []fsops.Result{{Status: fsops.Done}, {Status: fsops.Done, Detail: &fsops.ResultDetail{Ticket: "/t", Tree: []fsops.TreeEntry{{Path: "x", Version: file}}}}},
		Wave:    2, End: fsops.Completed, Closed: true,
	}
}

// written is a journal of three changes.
func written(t testing.TB) []byte {
	folder, now := t.TempDir(), time.Now()
	s := open(t, folder, &now)
	for _, id := range []fsops.ID{"one", "two", "three"} {
		require.NoError(t, s.History.Begin(&sample(id).Plan))
		require.NoError(t, s.History.Record(sample(id), []int32{0, 1}))
	}
	require.NoError(t, s.Close())
	content, err := os.ReadFile(filepath.Join(folder, "journal"))
	require.NoError(t, err)
	return content
}

func replay(t testing.TB, path string, content []byte) (receipts []*fsops.Receipt, damaged int) {
	require.NoError(t, os.WriteFile(path, content, 0o600))
	journal, err := openJournal(path)
	require.NoError(t, err)
	defer journal.file.Close()
	damaged, err = (&History{journal: journal}).Replay(func(receipt *fsops.Receipt) error {
		receipts = append(receipts, receipt)
		return nil
	})
	require.NoError(t, err)
	return receipts, damaged
}

func TestAWrongByteCostsOnlyItsOwnChange(t *testing.T) {
	content, path := written(t), filepath.Join(t.TempDir(), "journal")
	for at := len(journalFormat); at < len(content); at += 3 {
		content[at] ^= 0x55
		receipts, damaged := replay(t, path, content)
		content[at] ^= 0x55
		require.Len(t, receipts, 2, at)
		assert.Equal(t, 1, damaged)
		for _, receipt := range receipts {
			assert.Equal(t, sample(receipt.ID), receipt)
		}
	}
}

func FuzzJournal(f *testing.F) {
	f.Add(written(f)[len(journalFormat):])
	path := filepath.Join(f.TempDir(), "journal")
	f.Fuzz(func(t *testing.T, records []byte) {
		receipts, _ := replay(t, path, append([]byte(journalFormat), records...))
		for _, receipt := range receipts {
			require.Equal(t, sample(receipt.ID), receipt, "only what was written may be read")
		}
	})
}

// FuzzRecords gets past the checksum. Whatever unpacks must be safe to index by, and must pack again.
func FuzzRecords(f *testing.F) {
	var plan, progress coder
	plan.plan(&sample("id").Plan)
	progress.progress(sample("id"), []int32{0, 1})
	f.Add(plan.data, progress.data)
	f.Fuzz(func(t *testing.T, plan, progress []byte) {
		var receipt, again fsops.Receipt
		if unpack(&receipt, planRecord, &coder{data: plan, reading: true}) != nil || unpack(&receipt, progressRecord, &coder{data: progress, reading: true}) != nil {
			return
		}
		require.True(t, receipt.Wave >= 0 && receipt.Wave <= len(receipt.Waves))
		fsops.Dependents(receipt.Steps)
		for _, step := range receipt.Steps {
			require.NotPanics(t, func() {
				_ = step.Op.String()
				for _, need := range step.Needs {
					_ = receipt.Steps[need]
				}
			})
		}
		for _, wave := range receipt.Waves {
			for _, row := range wave.Steps {
				require.True(t, row >= 0 && int(row) < len(receipt.Steps))
			}
		}
		var packed coder
		if packed.plan(&receipt.Plan); packed.err == nil {
			require.NoError(t, unpack(&again, planRecord, &coder{data: packed.data, reading: true}))
			require.Equal(t, receipt.Steps, again.Steps)
		}
	})
}
