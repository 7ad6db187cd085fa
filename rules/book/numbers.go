package book

import "slices"

// NumbersOf returns the numbers of a rule or of an item of equipment. Other records have none.
func NumbersOf(record Record) map[string]float64 {
	switch record := record.(type) {
	case *Rule:
		return record.Numbers
	case *Equipment:
		return record.Numbers
	}
	return nil
}

// ReadNumber returns one of a record's numbers. A Reader remembers that it was
// asked for, whether or not the record has it.
func (b *Book) ReadNumber(record Record, name string) (number float64, given bool) {
	if b.read != nil && !slices.Contains(b.numbersRead[record], name) {
		if b.numbersRead == nil {
			b.numbersRead = map[Record][]string{}
		}
		b.numbersRead[record] = append(b.numbersRead[record], name)
	}
	number, given = NumbersOf(record)[name]
	return number, given
}

// NumbersRead lists the names that ReadNumber has asked of a record through this Reader.
func (b *Book) NumbersRead(record Record) []string { return b.numbersRead[record] }
