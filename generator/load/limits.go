package load

import "loremaster/generator/internal/limit"

// The limits on a site's files. docs/authors/limits.md says what each one counts.
const (
	MaxTextBytes   = limit.TextBytes
	MaxAssetBytes  = limit.AssetBytes
	MaxFolderDepth = limit.FolderDepth
	MaxFolderLinks = limit.FolderLinks
	MaxProblems    = limit.Problems

	MaxFrontMatter = limit.FrontMatterBytes
	MaxDefaults    = limit.DefaultsBytes
	MaxValueBytes  = limit.ValueBytes
	MaxValues      = limit.Values
	MaxIDLength    = limit.IDLength
	MaxNesting     = limit.Nesting
	MaxKeyLength   = limit.KeyLength

	MaxLines        = limit.Lines
	MaxBlockNesting = limit.BlockNesting
	MaxMarks        = limit.Marks
	MaxBlockMarks   = limit.BlockMarks
	MaxTextMarks    = limit.TextMarks
	MaxColumns      = limit.Columns
	MaxRows         = limit.Rows
	MaxCells        = limit.Cells
)
