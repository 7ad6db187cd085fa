package walk

import "os"

// forReading is here so that the rules' tests, which load the books, also compile for WebAssembly.
const forReading = os.O_RDONLY
