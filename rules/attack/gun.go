package attack

import (
	"slices"
	"strconv"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/internal/design"
	"loremaster/rules/internal/mech"
	"loremaster/rules/internal/recordsheet"
	"loremaster/rules/names"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

// A gun is one way of firing a weapon, with the undamaged sheet of the 'Mech that carries it.
type gun struct {
	recordsheet.Shot
	sheet *recordsheet.Sheet
}

// gunParams say who carries the weapon, and how it fires.
var gunParams = []tool.Param{
	mech.Optional("The 'Mech that fires. The weapon is then its own, with any targeting computer or Artemis."),
	{
		Name: "shots", Label: "Shots", Type: tool.Number, Min: 1, Max: 99, Default: "1", Hidden: true,
		Help: "How many an Ultra or a Rotary autocannon fires.",
	},
	{Name: "ammo", Label: "Ammunition", Hidden: true, Help: "A special munition, such as cluster."},
}

// orRare lets a weapon's parameter take one of the rare weapons too, which only imported 'Mechs carry.
func orRare(param tool.Param) tool.Param {
	parse := param.Parse
	param.Parse = func(b *book.Book, text string) (string, error) {
		id, err := parse(b, text)
		if err == nil || b.Lookup("equipment", text) != nil {
			return id, err
		}
		for _, item := range design.EveryItem(b) {
			if isMechWeapon(item) && (item.ID == text || names.Fold(item.Name) == names.Fold(text)) {
				return item.ID, nil
			}
		}
		return "", err
	}
	return param
}

// plainGun is a single shot from a weapon by itself. That takes none of a sheet's figures, so a site need not have them.
func plainGun(weapon *book.Equipment) gun {
	alone := design.Alone(weapon)
	shot := recordsheet.Shot{Weapon: alone.Items[0], Rounds: 1}
	return gun{Shot: shot, sheet: recordsheet.New(alone, new(recordsheet.Rules), 0, 0)}
}

// askedGun returns the shot that the parameters describe.
func askedGun(r *tool.Run) (gun, error) {
	asked, err := carriedGun(r)
	if err != nil {
		return gun{}, err
	}
	if r.Has(mech.Named.Name) || r.Has("shots") || r.Has("ammo") {
		asked.sheet.Rules = recordsheet.Load(r)
	}
	asked.Rounds = r.Int("shots")
	asked.Munition = strings.ToLower(r.Text("ammo"))
	switch most := max(1, asked.Weapon.Rate); {
	case asked.Rounds > most:
		return gun{}, tool.Invalid("shots", "the %s fires at most %d", asked.Weapon.Name, most)
	case asked.Munition != "" && !slices.Contains(asked.sheet.Ways(asked.Weapon), asked.Shot):
		return gun{}, tool.Invalid("ammo", "the %s has no %s ammunition", asked.Weapon.Name, tool.Quote(asked.Munition))
	}
	return asked, nil
}

// carriedGun finds the weapon, on the 'Mech if one is named.
func carriedGun(r *tool.Run) (gun, error) {
	if !r.Has(mech.Named.Name) {
		if err := r.Require("weapon"); err != nil {
			return gun{}, err
		}
		weapon := book.Get[*book.Equipment](r.Book, r.Text("weapon"))
		if weapon == nil {
			return gun{}, tool.Invalid(mech.Named.Name, "name a 'Mech that carries this weapon, which has no page of its own")
		}
		return plainGun(weapon), nil
	}
	whole := mech.Design(r)
	whole.Read(r.Book)
	carried := slices.DeleteFunc(whole.Weapons(), func(item *design.Item) bool { return !isMechWeapon(item.Equipment) })
	if len(carried) == 0 {
		return gun{}, tool.Invalid(mech.Named.Name, "the %s has no weapon to fire", whole.Unit.Name)
	}
	weapon := carried[0]
	if r.Has("weapon") {
		var err error
		if weapon, err = mech.Weapon(r.Book, whole, r.Text("weapon")); err != nil {
			return gun{}, tool.Reject("weapon", err)
		}
	}
	r.Set("weapon", weapon.LinkID())
	return gun{Shot: recordsheet.Shot{Weapon: weapon, Rounds: 1}, sheet: recordsheet.New(whole, nil, 0, 0)}, nil
}

func (g gun) figures(hexes int) *book.Equipment { return g.sheet.Figures(g.Shot, hexes) }

func (g gun) spread(r *tool.Run, hexes int) recordsheet.Spread {
	return g.sheet.Spread(r, g.Shot, recordsheet.Foe{Hexes: hexes})
}

// choices has a button for each of the 'Mech's weapons, and for each way of firing this one.
func (g gun) choices() *view.Node {
	pick := func(label string, on bool, pairs ...string) *view.Node {
		return view.Button(label, tool.Query(append(pairs, tool.Rolled.Name, "")...)).Set("aria-pressed", strconv.FormatBool(on))
	}
	others, ways := view.Controls(), view.Controls()
	var listed []string
	for _, weapon := range g.sheet.Design.Weapons() {
		if isMechWeapon(weapon.Equipment) && !slices.Contains(listed, weapon.ID) {
			listed = append(listed, weapon.ID)
			others.Add(pick(weapon.Name, weapon.ID == g.Weapon.ID, "weapon", weapon.LinkID(), "shots", "", "ammo", ""))
		}
	}
	for _, way := range g.sheet.Ways(g.Weapon) {
		ways.Add(pick(way.Mode(), way == g.Shot, "shots", strconv.Itoa(way.Rounds), "ammo", way.Munition))
	}
	all := view.Group()
	for _, row := range []*view.Node{others, ways} {
		if len(row.Kids) > 1 {
			all.Add(row)
		}
	}
	return all
}
