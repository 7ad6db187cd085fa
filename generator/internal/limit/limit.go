// Package limit holds the limits on a site's files, which docs/authors/limits.md lists. Small files can
// exhaust the TOML, YAML and Markdown parsers, so a linear scan checks their shape before any is parsed.
package limit

// The limits on files and folders.
const (
	TextBytes   = 8 << 20   // one TOML, Markdown or CSV file
	AssetBytes  = 100 << 20 // any other file
	FolderDepth = 32
	FolderLinks = 100  // symbolic links to folders
	Problems    = 1000 // reported for one file
)

// The limits on records and front matter.
const (
	FrontMatterBytes = 64 << 10
	DefaultsBytes    = 4 << 10
	ValueBytes       = 256 << 10 // one text of a record
	Records          = 12_000    // in one file
	Values           = 400_000   // in one record
	IDLength         = 100
	Nesting          = 16 // lists, tables and the dots of keys, within one another
	KeyLength        = 200
	ListItems        = 200     // in one field of a declared kind
	FieldValues      = 400_000 // in the records of declared kinds in one file, counting each item of a list
)

// The limits on one Markdown text. A mark is a bracket, or a run of backticks or of emphasis marks.
const (
	Lines        = 100_000
	BlockNesting = 32     // quotes and lists within one another
	Marks        = 2000   // in one paragraph
	BlockMarks   = 20_000 // between two blank lines, as in a list or a table
	TextMarks    = 200_000
)

// The limits on tables, in any format.
const (
	Columns  = 100
	Rows     = 10_000  // and the items of any other list
	FileRows = 60_000  // in the tables of one data file
	Cells    = 200_000 // in the tables of one data file, or of one Markdown text
)
