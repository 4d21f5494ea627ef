// Paper that is cut, folded or hung up. Each piece says by itself what it belongs to.

#let cut = (thickness: 0.4pt, dash: "dashed")
#let bold = text.with(weight: "bold")
#let joined(..parts) = parts.pos().filter(it => it != "").join(" · ", default: "")

// In the largest of these sizes at which it fits.
#let fitted(body, width, height, ..sizes) = context {
  let fits(size) = measure(text(size, body), width: width).height <= height
  let (..larger, smallest) = sizes.pos()
  let size = larger.find(fits)
  block(width: width, height: height, text(if size == none { smallest } else { size }, body))
}

#let sheets(items, across, down, piece) = layout(room => {
  let (width, height) = (room.width / across, room.height / down - 0.01pt)
  set grid.cell(breakable: false)
  grid(
    columns: (width,) * across,
    rows: height,
    ..items.map(it => grid.cell(stroke: cut, inset: 5mm, piece(it, width - 10mm, height - 10mm))),
  )
})

#let origin(data, width) = fitted(data.event, width, 17pt, 8pt, 6pt, 5pt)
#let stamp(data) = place(bottom + right, dy: 3mm, text(6pt, data.stamp))
#let signed(label) = block(width: 100%, stroke: (top: 0.4pt), inset: (top: 2pt), text(7pt, label))
#let code(it, width) = image(bytes(it.code), format: "svg", width: width)
// It may break after every so many `letters`, and gains no hyphen. A dot that overhung its box would leave a gap.
#let address(url, letters) = {
  set text(overhang: false)
  url.clusters().chunks(letters).map(part => box(part.join())).join()
}

#let top-line(data, it, width) = {
  place(bold(15pt, data.words.table + " " + it.table))
  place(right, dy: 3pt, bold(9pt, data.title))
}

#let slip(data) = (it, width, height) => {
  let label(key) = text(7.5pt, data.words.at(key + "_name"))
  let indent = 7pt + calc.max(measure(label("white")).width, measure(label("black")).width)
  let side(key) = {
    let name = bold(it.at(key + "_name")) + "\u{2002}" + box(text(0.8em, it.at(key + "_about")))
    place(dy: 9pt, label(key))
    place(dx: indent, align(horizon, fitted(name, width - indent, 25pt, 10.5pt, 8pt, 6pt, 4pt)))
  }
  let choice(sign) = box(width: 11pt, height: 11pt, stroke: 0.7pt, baseline: 2pt) + h(5pt) + sign
  top-line(data, it, width)
  place(dy: 18pt, origin(data, width))
  place(dy: 30pt, block(side("white")))
  place(dy: 54pt, block(side("black")))
  place(dx: indent, dy: 82pt, bold(11pt, ("1–0", "½–½", "0–1").map(choice).join(h(24pt))))
  place(bottom, dy: -1pt, grid(
    columns: (1fr, 1fr),
    gutter: 12pt,
    ..("white", "black").map(key => signed(data.words.at(key + "_signature"))),
  ))
  stamp(data)
}

// A row without a board begins a match, and has the teams.
#let matches(data, items) = {
  let all = ()
  for it in items { if it.board == "" { all.push((it,)) } else { all.last().push(it) } }
  for (teams, ..boards) in all {
    block(width: 100%, stroke: cut, inset: 5mm, spacing: 0pt, breakable: boards.len() > 20, {
      top-line(data, teams, 100%)
      v(18pt)
      par(text(8pt, data.event))
      let line(it) = (it.board, it.white_about, it.white_name, "–", it.black_name, it.black_about)
      grid(
        columns: (22pt, 36pt, 1fr, 70pt, 1fr, 36pt),
        inset: (x: 4pt, y: 6pt),
        align: (x, y) => horizon + if x in (2, 4) { left } else { center },
        stroke: (x, y) => (bottom: if y == 0 { 0.9pt } else { 0.25pt }, x: if x == 3 { 0.25pt }),
        ..line(teams).map(bold),
        ..boards.map(line).flatten(),
      )
      v(24pt)
      grid(
        columns: (1fr, 1fr),
        gutter: 70pt,
        ..("white", "black").map(key => signed(data.words.at(key + "_signature"))),
      )
      stamp(data)
    })
  }
}

// It is folded along the middle, and reads from both sides.
#let place-card(data) = (it, width, height) => {
  let half = height / 2 - 5mm
  let face = block(width: width, height: half, {
    place(text(8pt, joined(data.event, data.title)))
    let name = fitted(bold(it.name), width, half - 62pt, 38pt, 28pt, 20pt, 13pt)
    place(center + horizon, dy: -6pt, align(center + horizon, name))
    place(bottom, fitted(align(bottom, it.about), width - 150pt, 26pt, 14pt, 9pt, 6pt))
    place(bottom + right, bold(14pt, it.seat))
  })
  place(rotate(180deg, face))
  place(horizon, line(length: 100%, stroke: (thickness: 0.3pt, dash: "dotted")))
  place(bottom, face)
  stamp(data)
}

#let link-slip(data) = (it, width, height) => {
  let beside = width - 36mm
  // Four lines of an address always fit, and measuring them would take as long as setting them.
  let sizes = if it.url.len() <= 4 * 24 { (7pt,) } else { (7pt, 6pt, 5pt, 3.5pt) }
  place(fitted(bold(it.name), width, 26pt, 12pt, 9pt, 7pt))
  place(dy: 27pt, origin(data, width))
  place(dx: -2mm, dy: 42pt, code(it, 36mm))
  place(dx: 36mm, dy: 50pt, fitted(it.text, beside, 40pt, 9pt, 7pt, 5pt))
  place(dx: 36mm, dy: 94pt, fitted(address(it.url, 24), beside, height - 98pt, ..sizes))
  stamp(data)
}

#let poster(data, it) = page(margin: 18mm, footer: text(8pt, data.stamp), layout(room => {
  set align(center + horizon)
  stack(
    spacing: 4mm,
    fitted(data.event, room.width, 26mm, 26pt, 18pt, 14pt),
    line(length: 100%, stroke: 1.4pt),
    fitted(bold(it.name), room.width, 24mm, 44pt, 28pt, 16pt),
    code(it, 125mm),
    fitted(bold(address(it.url, 4)), room.width, 16mm, 20pt, 14pt, 9pt, 6pt),
    fitted(it.text, room.width, 26mm, 15pt, 11pt),
  )
}))

// A double frame with a piece of chessboard at each corner, in colours that also print as greys.
#let certificate(data, it) = {
  let (ink, gold) = (rgb("#0b4f46"), rgb("#a8812a"))
  let squares(colour) = grid(
    columns: (3.2mm,) * 3,
    rows: (3.2mm,) * 3,
    fill: (x, y) => if calc.even(x + y) { colour },
    ..([],) * 9,
  )
  let frame = pad(10mm, rect(width: 100%, height: 100%, stroke: 3pt + ink, inset: 2.5mm, {
    rect(width: 100%, height: 100%, stroke: 0.8pt + gold, inset: 3mm, {
      for corner in (top + left, top + right, bottom + left, bottom + right) {
        place(corner, squares(gold))
      }
    })
  }))
  let rook = polygon(fill: white, ..(
    (0, 26), (0, 23), (3, 21), (4.5, 9), (1.5, 6.5), (1.5, 0), (5, 0), (5, 3), (8, 3), (8, 0),
    (12, 0), (12, 3), (15, 3), (15, 0), (18.5, 0), (18.5, 6.5), (15.5, 9), (17, 21), (20, 23), (20, 26),
  ).map(point => point.map(step => step * 0.48mm)))
  page(flipped: true, margin: (x: 30mm, y: 20mm), background: frame, layout(room => {
    set align(center + horizon)
    let line-of(body, height, ..sizes) = fitted(body, room.width, height, ..sizes)
    stack(
      spacing: 2mm,
      v(4mm),
      circle(radius: 11mm, fill: ink, stroke: 1.6pt + gold, inset: 0pt, place(center + horizon, rook)),
      line-of(text(fill: ink, tracking: 0.12em, upper(bold(it.title))), 16mm, 24pt, 18pt),
      text(12pt, fill: luma(70), data.words.name),
      line-of(bold(it.name), 23mm, 42pt, 32pt, 24pt, 14pt),
      line(length: 60%, stroke: 0.8pt + gold),
      line-of(text(fill: luma(70), it.about), 11mm, 14pt, 11pt, 8pt),
      line-of(text(fill: ink, bold(it.text)), 25mm, 24pt, 18pt, 14pt, 9pt, 6pt),
      line-of(it.event, 14mm, 18pt, 14pt, 10pt),
      line-of(text(fill: luma(70), it.place), 7mm, 11pt, 8pt),
      v(11mm),
      line(length: 70mm, stroke: 0.5pt),
      line-of(if it.signature == "" { data.words.signature } else { it.signature }, 5mm, 9pt, 6pt),
    )
  }))
}

// Typst reads all of a function's arguments at each call, so `data` must not hold the `items`.
#let pieces(data, items) = if items == () {
  par(data.event)
  par(bold(17pt, data.title))
  for line in (..data.below, data.stamp) { par(line) }
} else if data.layout == "poster" {
  for it in items { poster(data, it) }
} else if data.layout == "certificate" {
  for it in items { certificate(data, it) }
} else if data.layout == "matches" {
  matches(data, items)
} else {
  let (across, down, piece) = (
    slips: (2, 5, slip),
    places: (1, 2, place-card),
    links: (2, 4, link-slip),
  ).at(data.layout)
  for sheet in items.chunks(across * down) { page(sheets(sheet, across, down, piece(data))) }
}
