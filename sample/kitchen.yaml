# Synthetic: see README.md.
category: kitchen
products:
  - id: brewlark-duo
    name: Brewlark Duo Espresso Maker (synthetic)
    reviews: 700
    usualRating: 3.75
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
    remarks:
      dies: [0.04, 1.9]
      lukewarm: [0.07, 0.8]
      timer: [0.05, 0.1]
      rival: [0.025, 0.5]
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
      watery:
        - "the taste is {weak|watery|thin}{| even on the strongest setting}"
        - "{weak|watery} taste{|, like dishwater}"
      burnt:
        - "the taste is {burnt|bitter}{|, whichever beans I try}"
      plastic:
        - "there is a {nasty|horrible} {plastic|chemical} taste{| in every cup}"
  delivery:
    praise:
      - "delivery was {fast|quick|prompt}{|, two days from order to door|, a day ahead of the estimate}"
      - "{speedy|smooth|excellent} delivery{|, even over a holiday weekend}"
      - "I was {pleased|happy} with the {fast|next-day} delivery"
    complaints:
      late:
        - "delivery was {slow|late|delayed}{| by three days| and nobody told me}"
        - "{slow|very late} delivery{|, almost two weeks}"
      left outside:
        - "{careless|poor} delivery, it was {left in the rain|dumped on the pavement}"
  grinder:
    praise:
      - "the grinder is {consistent|precise|excellent}{| and easy to adjust}"
      - "I {love|really like} the built-in grinder"
    complaints:
      jams:
        - "the grinder {jams|clogs|gets stuck} {every few days|on dark roasts|about once a week}"
        - "the grinder keeps {jamming|clogging}{| with oily beans}"
        - "beans {get stuck in|block} the {useless|wretched} grinder"
      loud:
        - "the grinder is {horribly|painfully|far too} {loud|noisy}{|, it wakes the whole house}"
        - "the grinder {makes a terrible racket|screams like a drill}"
      messy:
        - "the grinder {throws|sprays|spills} grounds all over the {counter|worktop}"
  frother:
    praise:
      - "the frother is {excellent|powerful|easy to use}{|, even with oat milk}"
      - "the frother works {beautifully|really well|perfectly}"
    complaints:
      no foam:
        - "the frother {makes no foam|barely foams the milk|is too weak to make foam}"
      hard to clean:
        - "the frother is {hard|a pain|nearly impossible} to clean"
  service:
    praise:
      - "customer service was {helpful|excellent|friendly}{| and sent a spare part the same day}"
    complaints:
      no reply:
        - "{terrible|awful} customer service, {three emails and no reply|nobody ever answers}"
        - "customer service {ignored me for a fortnight|never replied to my emails}"
      refuses repair:
        - "customer service refused to {repair it under warranty|honour the warranty}"
  design:
    praise:
      - "the design is {sleek|handsome|beautiful}{| and suits a small kitchen}"
      - "I {love|adore} the {retro|clean|compact} design"
    complaints:
      too tall:
        - "the design is {clumsy|awkward}, too tall to {fit|go} under {a cupboard|our shelves}"
  price:
    praise:
      - "the price is {fair|reasonable|very good}{| for a bean-to-cup model}"
      - "{good|great} price{|, it will pay for itself by summer}"
    complaints:
      too high:
        - "the price is {too high|too steep|hard to justify}"
        - "it is {overpriced|too expensive}{| for so much plastic}"
  tank:
    praise:
      - "the water tank is {generous|easy to fill|easy to remove}"
    complaints:
      small:
        - "the water tank is {too small|tiny}{|, I refill it every other cup}"
      leaks:
        - "the water tank {leaks|drips} {onto the counter|overnight|when it is full}"
  instructions:
    praise:
      - "the instructions are {clear|helpful|easy to follow}"
    complaints:
      confusing:
        - "the instructions are {confusing|vague|useless}{|, just tiny drawings}"
remarks:
  dies:
    - "it {stopped working|died|would not turn on} after {five weeks|a month|forty cups}"
    - "{one morning|after two months} it {went completely dead|refused to switch on}"
  lukewarm:
    - "every cup comes out {lukewarm|barely warm|tepid}"
    - "it never gets {hot enough|properly hot}{|, so I use the microwave}"
  timer:
    - "{I wish it had|please add|it would be nice to have} a timer{| for the mornings}"
    - "I wish I could {set it to start by itself|schedule it} in the morning"
  rival:
    - "I should have {bought|kept} {a|the} Cafforino{| instead}"
    - "my {old|neighbour's} Cafforino {was|is} {better|much better}"
