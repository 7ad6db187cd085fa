package output

// nonBlocking is nothing in WebAssembly, which has no such flag. The rules' tests import this package, and are vetted for it.
const nonBlocking = 0
