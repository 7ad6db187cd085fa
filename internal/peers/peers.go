// Package peers bounds the list that a record's page gives of the others like it. If each
// of a group listed all the others, the site would grow with the square of the group.
package peers

// In a group of more than Most, each lists only the nearest few.
const (
	Most = 60
	few  = 11
)

// Nearest returns the peers that the page of the one at this index lists.
func Nearest[T any](peers []T, index int) []T {
	if len(peers) <= Most {
		return peers
	}
	first := min(max(index-few/2, 0), len(peers)-few)
	return peers[first : first+few]
}
