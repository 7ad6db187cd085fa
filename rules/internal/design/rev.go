package design

import (
	"fmt"
	"hash/fnv"

	"loremaster/rules/book"
)

// Read counts the unit, its design and its items among the values that an answer rests on.
func (d *Design) Read(b *book.Book) {
	if d.Unit.ID != "" {
		b.Read(d.Unit)
	}
	for _, item := range d.Items {
		if record := book.Peek[*book.Equipment](b, item.Page); item.Page != "" && record != nil {
			b.Read(record)
		}
	}
	// No record's Rev holds a design, so a stand-in carries its hash. The book keeps one for each hash, to count it once.
	hash := d.hash()
	b.Read(book.Index(b, fmt.Sprint("design ", hash), func() *book.Unit { return &book.Unit{Meta: book.Meta{Rev: hash}} }))
}

// hash covers the figures of the design and of its items, but no wording.
func (d *Design) hash() uint32 {
	sum := fnv.New32a()
	write := func(values ...any) { _, _ = fmt.Fprintln(sum, values...) } // writing to a hash cannot fail
	write(d.HeatSinks, d.Dissipation)
	if d.Unit.Design != nil {
		write(d.Unit.Design.ArmorUnrated)
	}
	for _, location := range d.Locations {
		write(location.Armor, location.Rear, location.Structure, location.CASE)
		for i, slot := range location.Slots {
			if slot.Item != nil {
				write(i, slot.Item.Index, slot.Armored)
			}
		}
	}
	written := map[string]bool{}
	for _, item := range d.Items {
		write(item.ID, item.At, item.Rear, item.Turret, item.Guidance)
		if item.IsBin() {
			write(item.Bin.Munition)
		}
		if !written[item.ID] && !item.IsPart() {
			written[item.ID] = true
			writeFigures(write, item.Equipment)
		}
	}
	return sum.Sum32()
}

// writeFigures names each figure, so that a key added to equipment changes no posted link.
func writeFigures(write func(...any), item *book.Equipment) {
	write(item.Type, item.Heat, item.Damage, item.Minimum, item.Short, item.Medium, item.Long, item.ToHit)
	write(item.Missiles, item.Cluster, item.Streak, item.Slots, item.Shots, item.Numbers)
	write(item.Tags, item.Rate, item.Pellets, item.Group, item.Explosion, item.Ammo, item.BVNumbers)
	write(item.DamageByRange, item.ToHitByRange, item.ClusterByRange)
	if item.BV != nil {
		write(*item.BV)
	}
	for _, bin := range item.Bins {
		write(bin.Munition, bin.Shots, bin.BV, bin.Explosion, bin.Damage, bin.Ranges)
	}
}
