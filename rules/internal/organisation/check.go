package organisation

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/internal/reading"
	"loremaster/rules/names"
	"loremaster/rules/tool"
)

// The limits on an organisation's numbers.
const (
	mostUnits    = 50
	mostGroups   = 10
	largestBonus = 100
)

// Counts are an organisation's numbers as the check reads them, each with the record that gives it.
type Counts struct {
	Units  Count
	Groups []Count // of each size
}

// Count is a number, and the key of the record where it is written.
type Count struct {
	Value  int
	Record book.Record
	Key    string
}

// Check notes the faults in an organisation's own keys, and returns its numbers.
func (o *Record) Check(in *reading.Reader) Counts {
	o.checkUsers(in)
	o.checkUnitTypes(in)
	if o.SkillBonus != "" {
		o.count(in, "skill_bonus", o.SkillBonus, -largestBonus, largestBonus)
	}
	if len(o.Sizes) == 0 {
		in.Fail(o, "sizes", `list at least one size, as in sizes = [{ name = "Lance", leader = "Lieutenant", weights = "lance-type" }]`)
	}
	counts := Counts{Units: o.count(in, "units", o.Units, 1, mostUnits)}
	for i := range o.Sizes {
		counts.Groups = append(counts.Groups, o.checkSize(in, i))
	}
	return counts
}

func (o *Record) checkUsers(in *reading.Reader) {
	for i, id := range o.UsedBy {
		key := "used_by." + strconv.Itoa(i+1)
		formation := book.Peek[*book.Formation](in.Book, id)
		other := usedBy(in.Book, id)
		switch {
		case formation == nil && !slices.Contains(factions(in.Book), id) && o != firstClans:
			message := fmt.Sprintf("%s is neither a formation's id nor one of %s", tool.Quote(id), strings.Join(factions(in.Book), ", "))
			in.Add(book.Fault{Record: o, Key: key, Message: message, Suggestion: names.Nearest(id, possibleUsers(in.Book))})
		case other != nil && other != o && len(o.Sizes) > 0:
			in.Fail(o, key, "%s already uses %s; to take its place, add replaces = %q", tool.Quote(id), other.Name, other.OwnID())
		}
	}
}

func possibleUsers(b *book.Book) []string {
	ids := slices.Clone(factions(b))
	for _, formation := range book.All[*book.Formation](b) {
		ids = append(ids, formation.ID)
	}
	return ids
}

func (o *Record) checkUnitTypes(in *reading.Reader) {
	known := []string{mech, elemental}
	for i, unitType := range o.UnitTypes {
		if !slices.Contains(known, unitType) {
			in.Add(book.Fault{
				Record: o, Key: "unit_types." + strconv.Itoa(i+1), Suggestion: names.Nearest(unitType, known),
				Message: "only mech and elemental can be rolled, not " + tool.Quote(unitType),
			})
		}
	}
	if len(o.UnitTypes) > 0 && !slices.Contains(o.UnitTypes, mech) {
		in.Fail(o, "unit_types", "every force is rolled with 'Mechs, so list mech too")
	}
}

// checkSize returns the number of groups in a size.
func (o *Record) checkSize(in *reading.Reader, index int) Count {
	size, key := o.Sizes[index], "sizes."+strconv.Itoa(index+1)
	sameID := func(other Size) bool { return other.ID() == size.ID() }
	switch {
	case size.ID() == "":
		in.Fail(o, key+".name", "a size's name needs a letter or a digit, for links to give it by")
	case slices.ContainsFunc(o.Sizes[:index], sameID):
		in.Fail(o, key+".name", "two sizes are called %s", size.Name)
	case Slug(size.Leader) == "":
		in.Fail(o, key+".leader", "a rank needs a letter or a digit")
	case index == 0 && size.Weights == "":
		in.Fail(o, key+".name", `the first size needs a table of weight classes, such as weights = "lance-type"`)
	case index == 0 && size.Groups != "" && size.Groups != "1":
		in.Fail(o, key+".groups", "the first size is one group; give the number of 'Mechs in it as units")
	case index > 0 && size.Groups == "":
		in.Fail(o, key+".name", "say how many of the first size make a %s, as in groups = 3", size.Name)
	case index > 0:
		return o.count(in, key+".groups", size.Groups, 1, mostGroups)
	}
	return Count{Value: 1}
}

// count reads an amount that must be within bounds.
func (o *Record) count(in *reading.Reader, key string, amount book.Value, least, most int) Count {
	if id, name, ok := sourceOf(amount); ok {
		if book.Peek[*book.Rule](in.Book, id) == nil && o != firstClans {
			in.Fail(o, key, "no rule has the id %s", tool.Quote(id))
			return Count{Value: least}
		}
		numbers := in.Numbers(id)
		return Count{Value: numbers.Whole(name, least, most), Record: numbers.Record, Key: "numbers." + name}
	}
	number, err := strconv.Atoi(string(amount))
	if err != nil || number < least || number > most {
		in.Fail(o, key, "%s is not a whole number from %d to %d, or a rule's number written like number(force-size, star)",
			tool.Quote(string(amount)), least, most)
		return Count{Value: least}
	}
	return Count{Value: number, Record: o, Key: key}
}
