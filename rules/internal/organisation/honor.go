package organisation

import (
	"loremaster/rules/book"
	"loremaster/rules/effect"
)

// ForHonor returns a side as the rules of honor should see it. They ask whether a force is of a Clan, so
// one whose organisation says otherwise than its faction is judged as a Clan, or as of the Inner Sphere.
func ForHonor(b *book.Book, side *effect.Side) *effect.Side {
	own := Of(b, side.Force())
	isClan := Faction(b, side.Force()) == Clan
	if side.Force() == "" || own.Honor == isClan || !own.serves(b, side.Force()) {
		return side
	}
	b.Read(own)
	key, judgedAs := "kind", "inner-sphere"
	if side.Second() {
		key = effect.EnemyKey(key)
	}
	if own.Honor {
		judgedAs = Clan
	}
	return side.With(key, judgedAs)
}

// Binds reports whether honor binds a formation or a faction.
func Binds(b *book.Book, id string) bool {
	own := Of(b, id)
	return own.Honor && own.serves(b, id)
}

// serves is false for a faction that no organisation names, and that has the Clans' for want of another.
func (o *Record) serves(b *book.Book, id string) bool {
	faction := Faction(b, id)
	return faction == Clan || named(b, id) == o || usedBy(b, faction) == o
}
