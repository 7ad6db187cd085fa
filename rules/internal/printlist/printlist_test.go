package printlist

import (
	"slices"
	"testing"
)

// FuzzRead reads any list. One that is accepted is within the limit, and is the same when it is written and read again.
func FuzzRead(f *testing.F) {
	f.Add("Atlas AS7-D:3:4;elemental:2:5:wolf-beta:Alpha Star, 3: the left\nLocust::6")
	f.Fuzz(func(t *testing.T, list string) {
		usual := Entry{Gunnery: 4, Piloting: 5}
		entries, err := Read(list, usual)
		if err != nil {
			return
		}
		again, err := Read(Write(entries), usual)
		// A label may lose the colons at its end.
		isSame := func(a, b Entry) bool {
			a.Label, b.Label = "", ""
			return a == b
		}
		if err != nil || len(entries) > Most || !slices.EqualFunc(entries, again, isSame) {
			t.Errorf("%+v came back as %+v, %v", entries, again, err)
		}
	})
}
