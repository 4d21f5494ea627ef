// The tones of every printout. They are all grey, so that no printer needs coloured ink.

#let muted = luma(60)
#let rule = luma(165)
#let tint = luma(228)
#let stripe = luma(244)
