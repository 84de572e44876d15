package gpulayout

// Tie is how near to halfway between two pixels a position counts as halfway. It is no short decimal or
// binary fraction, so that the errors of float32 seldom carry a position across its edge.
const Tie = 1.0 / tieParts

const tieParts = 509
