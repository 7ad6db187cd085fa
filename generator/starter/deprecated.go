package starter

import "loremaster/generator/schema"

// bundledSchemas is for a caller that was written before Choices had Kinds.
func bundledSchemas() map[string][]byte {
	return schema.Files()
}
