package book

// Kinds makes an empty record of each kind that the bundled games have.
//
// Deprecated: the kinds differ from site to site. Use Book.Kinds.
var Kinds = blanks(CoreKinds.With(UnitKind))

func blanks(kinds Descriptions) (makers []func() Record) {
	for _, kind := range kinds {
		makers = append(makers, kind.New)
	}
	return makers
}

// New returns an empty record of the kind, or nil if Kinds has no such kind.
//
// Deprecated: use the New of the kind's Description.
func New(kind Kind) Record {
	for _, blank := range Kinds {
		if record := blank(); record.Kind() == kind {
			return record
		}
	}
	return nil
}

// Open returns a book of Kinds, which asks for each when it first needs it.
//
// Deprecated: use Descriptions.Open.
func Open(fetch func(Kind) []Record) *Book { return describedKinds().Open(fetch) }

// Of returns a book of these records.
//
// Deprecated: use Descriptions.Book.
func Of(records ...Record) *Book { return describedKinds().Book(records...) }

// describedKinds takes in any kind that a program has added to Kinds.
func describedKinds() Descriptions {
	kinds := CoreKinds.With(UnitKind)
	for _, blank := range Kinds {
		if kind := blank().Kind(); kinds.Of(kind) == nil {
			kinds = append(kinds, &Description{Kind: kind, New: blank})
		}
	}
	return kinds
}
