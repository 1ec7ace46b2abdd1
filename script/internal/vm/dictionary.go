package vm

import (
	"encoding/binary"
	"hash/maphash"
	"math/rand/v2"
	"unsafe"
)

// MaxShortKey is the length up to which native code can look a key up.
const MaxShortKey = 16

// dictionary holds the fields of an object that has too many, or too varied ones, for a shape.
// It is a chained hash table, and not a Go map, so that native code can read it.
type dictionary struct {
	entries []dictionaryEntry
	// buckets and each entry's next count entries from 1. There is a power of two of them.
	buckets []int
	// Secret seeds keep a document from choosing keys that collide.
	seeds    [2]uint64
	longSeed maphash.Seed
	// isPlain is 0 for an instance of a class, which may have an [] operator.
	isPlain int
}

type dictionaryEntry struct {
	// digest is the key itself padded with zeros or, for a long key, its hash.
	digest [2]uint64
	key    string
	next   int
	value  Value
}

// dictionaryEntrySize is about what a field takes, with its bucket and its share of the spare room.
const dictionaryEntrySize = 96

func newDictionary(shape *Shape) *dictionary {
	d := &dictionary{
		buckets:  make([]int, 8),
		seeds:    [2]uint64{rand.Uint64(), rand.Uint64()},
		longSeed: maphash.MakeSeed(),
	}
	if shape.layout == nil {
		d.isPlain = 1
	}
	return d
}

func (d *dictionary) digest(key string) [2]uint64 {
	if len(key) > MaxShortKey {
		return [2]uint64{maphash.String(d.longSeed, key)}
	}
	var padded [MaxShortKey]byte
	copy(padded[:], key)
	return [2]uint64{binary.LittleEndian.Uint64(padded[:]), binary.LittleEndian.Uint64(padded[8:])}
}

// bucket folds the signed product of the digest's halves, as native code does.
func (d *dictionary) bucket(digest [2]uint64) *int {
	high, low := multiplyWide(int64(digest[0]^d.seeds[0]), int64(digest[1]^d.seeds[1]))
	return &d.buckets[int(high^low)&(len(d.buckets)-1)]
}

// link returns what leads to a key's entry, and is 0 if there is none.
func (d *dictionary) link(key string, digest [2]uint64) *int {
	link := d.bucket(digest)
	for *link != 0 {
		e := &d.entries[*link-1]
		if e.digest == digest && len(e.key) == len(key) && (len(key) <= MaxShortKey || e.key == key) {
			break
		}
		link = &e.next
	}
	return link
}

func (d *dictionary) get(key string) (v Value, ok bool) {
	if number := *d.link(key, d.digest(key)); number != 0 {
		return d.entries[number-1].value, true
	}
	return Value{}, false
}

func (d *dictionary) set(key string, v Value) (isNew bool) {
	digest := d.digest(key)
	link := d.link(key, digest)
	if *link != 0 {
		d.entries[*link-1].value = v
		return false
	}
	*link = len(d.entries) + 1
	d.entries = append(d.entries, dictionaryEntry{digest: digest, key: key, value: v})
	if 2*len(d.entries) > len(d.buckets) {
		d.grow()
	}
	return true
}

func (d *dictionary) grow() {
	d.buckets = make([]int, 2*len(d.buckets))
	d.entries = append(make([]dictionaryEntry, 0, len(d.buckets)/2+1), d.entries...)
	for i := range d.entries {
		bucket := d.bucket(d.entries[i].digest)
		d.entries[i].next = *bucket
		*bucket = i + 1
	}
}

// remove fills the gap with the last entry.
func (d *dictionary) remove(key string) {
	link := d.link(key, d.digest(key))
	gap := *link
	last := &d.entries[len(d.entries)-1]
	if gap == 0 {
		return
	}
	*link = d.entries[gap-1].next
	if gap != len(d.entries) {
		*d.link(last.key, last.digest) = gap
		d.entries[gap-1] = *last
	}
	*last = dictionaryEntry{}
	d.entries = d.entries[:len(d.entries)-1]
}

// What native code knows of a dictionary.
const (
	OffsetDictionary  = int(unsafe.Offsetof(extension{}.fields))
	OffsetEntries     = int(unsafe.Offsetof(dictionary{}.entries))
	OffsetBuckets     = int(unsafe.Offsetof(dictionary{}.buckets))
	OffsetBucketCount = OffsetBuckets + wordSize
	OffsetSeeds       = int(unsafe.Offsetof(dictionary{}.seeds))
	OffsetIsPlain     = int(unsafe.Offsetof(dictionary{}.isPlain))

	EntrySize        = int(unsafe.Sizeof(dictionaryEntry{}))
	OffsetDigest     = int(unsafe.Offsetof(dictionaryEntry{}.digest))
	OffsetKeyLength  = int(unsafe.Offsetof(dictionaryEntry{}.key)) + wordSize
	OffsetNextEntry  = int(unsafe.Offsetof(dictionaryEntry{}.next))
	OffsetEntryValue = int(unsafe.Offsetof(dictionaryEntry{}.value))
)
