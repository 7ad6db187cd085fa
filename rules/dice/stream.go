package dice

// Stream is the run of random numbers for one named roll. Each name has its
// own, so that adding or repeating one roll leaves the others alone.
type Stream struct{ state uint64 }

// NewStream starts a stream from the FNV-1a hash of the seed, a zero byte and the path.
func NewStream(seed, path string) *Stream {
	hash := uint64(14695981039346656037)
	for _, b := range []byte(seed + "\x00" + path) {
		hash = (hash ^ uint64(b)) * 1099511628211
	}
	return &Stream{state: hash}
}

// next is one step of SplitMix64.
func (s *Stream) next() uint64 {
	s.state += 0x9e3779b97f4a7c15
	z := s.state
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

// Below returns a number from 0 to n-1, each as likely as the rest.
func (s *Stream) Below(n int) int {
	size := uint64(n)
	for {
		// The lowest 2⁶⁴ mod n values would favour small results.
		if value := s.next(); value >= -size%size {
			return int(value % size)
		}
	}
}
