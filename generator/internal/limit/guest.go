package limit

// The limits on a folder that was written for another program.
const (
	GuestFiles     = 100_000 // that are looked at
	SettingsBytes  = 1 << 20 // one file of its settings or its contents
	SettingsValues = 200_000 // in one such file, with its YAML aliases spelt out
	SettingsDepth  = 64
	Patterns       = 1000 // exclusions, or Jekyll's defaults
	PatternBytes   = 1000 // one of them
	ContentsDepth  = 16   // pages within pages
	PageNames      = 100  // the tags of one page, its aliases, or its former addresses
	AddressBytes   = 1000
	NameBytes      = 240 // one part of an address
	CreditBytes    = 2000
)
