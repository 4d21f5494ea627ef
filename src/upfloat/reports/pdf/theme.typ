// The desk's colours on paper. None carries meaning, and each is nearly black or nearly white in grey.

#let accent = rgb("#0a5a4b")
#let muted = rgb("#3d4844")
#let rule = rgb("#a9b3af")
#let tint = rgb("#dfece8")
#let stripe = rgb("#f3f6f5")
