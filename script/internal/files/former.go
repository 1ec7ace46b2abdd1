package files

// The former names of Open and OpenConfined.
var Read, Refuse = Open, OpenConfined
