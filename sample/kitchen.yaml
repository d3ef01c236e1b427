# Synthetic: see README.md.
category: kitchen
products:
  - id: brewlark-duo
    name: Brewlark Duo Espresso Maker (synthetic)
    reviews: 700
    usualRating: 3.6
    sources: [own-shop, marketplace]
    versions: { mk1: 999, mk2: 75 }
    aspects:
      taste: [0.48, 0.85, 0.9]
      delivery: [0.44, 0.75, 0]
      grinder: [0.28, 0.35, 0.8]
      frother: [0.22, 0.75, 0.45]
      service: [0.13, 0.3, 0.9]
      design: [0.2, 0.9, 0.2]
      price: [0.17, 0.5, 0.35]
      tank: [0.14, 0.25, 0.25]
      instructions: [0.08, 0.4, 0.15]
context:
  - "We make {two|three|four} cups {a day|every morning}."
  - "This is {my first|our second} espresso maker."
  - "I {bought|ordered} it for {the office|our new flat|my father}."
  - "We have had it for {ten days|three weeks|two months}."
  - "I switched from {capsules|a stovetop pot|instant}."
aspects:
  taste:
    praise:
      - "the taste is {delicious|rich|smooth|excellent}{|, as good as at the cafe downstairs|, cup after cup}"
      - "{wonderful|great|superb} taste {in under a minute|with very little effort|every single time}"
      - "the taste is {fantastic|amazing|great}{|, even with supermarket beans}"
      - "{our guests love|my whole family loves|I love} the taste"
    complaints:
      - "the taste is {weak|bitter|watery} and {flat|disappointing}"
      - "the taste is {burnt|awful|sour}{|, whichever beans I try}"
      - "I {do not like|was let down by} the taste"
  delivery:
    praise:
      - "delivery was {fast|quick|prompt}{|, two days from order to door|, a day ahead of the estimate}"
      - "{speedy|smooth|excellent} delivery{|, even over a holiday weekend}"
      - "I was {pleased|happy} with the {fast|next-day} delivery"
    complaints:
      - "delivery was {slow|late|delayed}{| by three days| and nobody told me}"
      - "{slow|poor} delivery{|, almost two weeks}"
  grinder:
    praise:
      - "the grinder is {consistent|precise|excellent}{| and easy to adjust}"
      - "I {love|really like} the built-in grinder"
    complaints:
      - "the grinder {jams|clogs|gets stuck} {every few days|on dark roasts|about once a week}"
      - "the grinder is {horribly|painfully|far too} {loud|noisy}{|, it wakes the whole house}"
      - "the grinder {broke|failed|stopped working} after {five weeks|a month|forty cups}"
      - "{messy|unreliable|terrible} grinder{|, it throws half of each dose on the counter}"
  frother:
    praise:
      - "the frother is {excellent|powerful|easy to use}{|, even with oat milk}"
      - "the frother works {beautifully|really well|perfectly}"
    complaints:
      - "the frother is {weak|useless|hard to clean}"
      - "the frother {leaks|spits|clogs} {all the time|after every use}"
  service:
    praise:
      - "customer service was {helpful|excellent|friendly}{| and sent a spare part the same day}"
    complaints:
      - "customer service was {useless|rude|unhelpful}{| when I asked for a repair}"
      - "{terrible|awful} customer service{|, three emails and no reply}"
      - "customer service {ignored me for a fortnight|refused to help}"
  design:
    praise:
      - "the design is {sleek|handsome|beautiful}{| and suits a small kitchen}"
      - "I {love|adore} the {retro|clean|compact} design"
    complaints:
      - "the design is {clumsy|ugly|awkward}"
  price:
    praise:
      - "the price is {fair|reasonable|very good}{| for a bean-to-cup model}"
      - "{good|great} price{|, it will pay for itself by summer}"
    complaints:
      - "the price is {too high|too steep|hard to justify}"
      - "it is {overpriced|too expensive}{| for so much plastic}"
  tank:
    praise:
      - "the water tank is {generous|easy to fill|easy to remove}"
    complaints:
      - "the water tank is {too small|awkward to reach|flimsy}{|, which is annoying}"
      - "the water tank leaks {a little|overnight|when it is full}"
  instructions:
    praise:
      - "the instructions are {clear|helpful|easy to follow}"
    complaints:
      - "the instructions are {confusing|vague|useless}{|, just tiny drawings}"
