package book

// inForce reports whether the ruling is neither withdrawn nor superseded.
func (r *Ruling) inForce(b *Book) bool {
	superseded := Index(b, "superseded rulings", func() map[string]bool {
		ids := map[string]bool{}
		for _, ruling := range All[*Ruling](b) {
			if ruling.Status != "withdrawn" {
				ids[ruling.Supersedes] = true
			}
		}
		return ids
	})
	return r.Status != "withdrawn" && !superseded[r.ID]
}

// RulingsOn returns the rulings in force on a record. They do not count as read.
func RulingsOn(b *Book, id string) []*Ruling {
	return Index(b, "rulings in force", func() map[string][]*Ruling {
		rulings := map[string][]*Ruling{}
		for _, ruling := range All[*Ruling](b) {
			if !ruling.inForce(b) {
				continue
			}
			for _, about := range ruling.About {
				rulings[about] = append(rulings[about], ruling)
			}
		}
		return rulings
	})[id]
}

// ReadingsOn returns the editorial rulings in force on a record. Wherever one that has any is shown, it is marked as our reading.
func ReadingsOn(b *Book, id string) (readings []*Ruling) {
	for _, ruling := range RulingsOn(b, id) {
		if ruling.Status == "editorial" {
			readings = append(readings, ruling)
		}
	}
	return readings
}
