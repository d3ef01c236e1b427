# Synthetic: see README.md.
category: earbuds
products:
  - id: quillo-buds
    name: Quillo Buds (synthetic)
    reviews: 1300
    usualRating: 3.7
    sources: [own-shop, marketplace, retailer]
    versions: { "2.1": 999, "2.2": 130, "2.3": 65, "2.4": 7 }
    aspects:
      sound: [0.46, 0.86, 0.85]
      packaging: [0.42, 0.7, 0]
      battery: [0.33, 0.36, 0.9]
      fit: [0.26, 0.72, 0.55]
      price: [0.2, 0.8, 0.35]
      microphone: [0.13, 0.35, 0.4]
      case: [0.14, 0.65, 0.2]
      controls: [0.1, 0.45, 0.25]
      connection: [0.07, 0.8, 0.7]
    incident:
      aspect: connection
      days: 6
      share: 0.45
      stars: 2
      complaints:
        - "the connection {drops|cuts out} every {few minutes|couple of songs|time I turn my head}{ now| since Tuesday| this week}"
        - "since 2.4 the connection {is terrible|is hopeless|keeps dropping|has been awful}"
        - "{after months without trouble|all of a sudden|out of nowhere} the connection is {unreliable|unstable|dreadful}"
        - "the connection {failed|dropped} {three|four|five} times {on my way to work|during one meeting|in a single run}"
        - "I have reset them {twice|three times} and the connection is still {broken|terrible|useless}"
        - "{terrible|awful|unusable} connection {since I installed 2.4|for the last few days}"
  - id: tarnwick-air
    name: Tarnwick Air (synthetic)
    reviews: 800
    usualRating: 3.7
    sources: [marketplace, retailer]
    versions: { "1.0": 999, "1.1": 90 }
    aspects:
      sound: [0.4, 0.62, 0.7]
      packaging: [0.36, 0.6, 0]
      battery: [0.34, 0.9, 0.6]
      fit: [0.35, 0.35, 1]
      price: [0.25, 0.35, 0.45]
      microphone: [0.15, 0.8, 0.35]
      case: [0.12, 0.5, 0.2]
      controls: [0.1, 0.75, 0.2]
      connection: [0.1, 0.85, 0.5]
context:
  - "I {bought|got|ordered} these for {my commute|the gym|working from home|long flights|my son|my daughter}."
  - "I have had them for {a week|two weeks|a month|about six weeks} now."
  - "These replace a pair that I {lost on a train|put through the wash|had for four years}."
  - "I wear them {every day|most mornings|while I walk the dog|at my desk}."
  - "They were a birthday present from my {wife|husband|brother|parents}."
aspects:
  sound:
    praise:
      - "the sound is {rich|warm|full} and {clear|detailed|balanced}{|, even at low volume|, whatever I play}"
      - "{excellent|superb|great|lovely} sound for {something so small|podcasts and jazz alike|everyday listening}"
      - "I {love|really like} the sound{|, and I keep noticing new things in old albums}"
      - "the sound quality is {impressive|fantastic|excellent}{| straight away| for the size}"
      - "the sound is {much|noticeably|far} better than on my old pair"
      - "I was {amazed|delighted} by how {good|clean|crisp} the sound is"
    complaints:
      - "the sound is {thin|flat|muddy} and {tinny|lifeless|harsh}{|, especially with rock}"
      - "the sound gets {distorted|harsh|unpleasant} {as soon as I turn it up|above half volume}"
      - "I was {disappointed|let down} by the sound quality"
      - "{poor|mediocre|weak} sound compared with my {old wired pair|last pair}"
      - "the sound is not {very good|great|clear}{|, as if it came through a wall}"
  packaging:
    praise:
      - "the packaging is {lovely|neat|attractive|elegant}{|, all recycled card|, with no plastic at all}"
      - "{nice|smart|beautiful|tidy} packaging{|, good enough to give as a gift}"
      - "I {liked|appreciated|loved} the {simple|recyclable|compact} packaging"
      - "the packaging was {easy to open|sturdy|really well done}"
    complaints:
      - "the packaging is {wasteful|excessive|flimsy}{|, three layers for two tiny things}"
      - "the packaging was {hard to open|a pain to open|damaged at one corner}"
      - "I did not like the {bulky|fussy} packaging"
  battery:
    praise:
      - "the battery {easily lasts|lasts me} {a full working day|all week|a whole transatlantic flight}{|, which is great}"
      - "the battery life is {excellent|outstanding|great}{|, close to nine hours|, just as promised}"
      - "{great|impressive|superb} battery life{|, I only plug them in on Sundays}"
      - "I am {very happy|impressed} with the battery"
    complaints:
      - "the battery {dies|is dead|gives out} after {barely two|less than three|about two} hours"
      - "the battery life is {poor|terrible|disappointing}{|, nowhere near the eight hours promised}"
      - "the battery drains {far too fast|too quickly}{|, even when I am not listening| on the left side}"
      - "the battery does not last {through my commute|a whole afternoon|one long run}"
      - "{awful|weak|disappointing} battery life{| after only a month}"
      - "the battery has got {much|steadily} worse {since I bought them|over a few weeks}"
  fit:
    praise:
      - "the fit is {secure|snug|perfect} {and comfortable|even when I run|for my small ears}"
      - "{great|excellent|very comfortable} fit{|, I forget that I am wearing them}"
      - "the fit is so {good|comfortable} that I {can nap in them|wear them all day}"
      - "I {love|really like} the fit{| with the medium tips}"
    complaints:
      - "the fit is {loose|poor|terrible}{|, so they fall out when I chew|, and one fell down a drain}"
      - "the fit {gets painful|becomes uncomfortable} after {half an hour|twenty minutes|an hour}"
      - "{awkward|uncomfortable|bad} fit{| with every size of tip| for anyone with small ears}"
      - "I cannot get a {good|secure|decent} fit{|, however I twist them}"
  price:
    praise:
      - "the price is {very fair|reasonable|excellent}{| for what you get}"
      - "{great|good|unbeatable} price{|, half of what the big names ask}"
      - "I am {happy|very pleased} with the price"
    complaints:
      - "the price is {too high|too steep|ridiculous}{| for what you get}"
      - "they are {overpriced|too expensive}{| for what they are}"
      - "they are not worth the price"
  microphone:
    praise:
      - "the microphone is {clear|excellent|surprisingly good}{|, even on a busy street| in meetings}"
      - "{good|great} microphone{|, nobody asks me to repeat myself}"
    complaints:
      - "the microphone is {muffled|poor|useless}{| outdoors| in any wind|, people say I am under water}"
      - "my {colleagues|parents} complain about the {terrible|crackly|weak} microphone"
  case:
    praise:
      - "the case is {compact|slim|sturdy} and {handy|well made|easy to carry}"
      - "I {love|like} the case{|, which slips into any coat}"
    complaints:
      - "the case {feels cheap|is flimsy|scratches far too easily|is too bulky}"
      - "the case {cracked|broke} {within a month|the first time I dropped it}"
  controls:
    praise:
      - "the controls are {simple|intuitive|responsive}{|, even with gloves on}"
      - "I {like|love} the controls{|, one tap does what I want}"
    complaints:
      - "the controls are {fiddly|confusing|far too sensitive}{|, I keep hanging up on people}"
      - "I {hate|dislike} the controls{|, which skip a track whenever I touch my hair}"
  connection:
    praise:
      - "the connection is {solid|stable|reliable}{|, even two rooms away}"
      - "{quick|fast|flawless} connection {every time|from the first day}"
    complaints:
      - "the connection is {a bit unreliable|patchy|weak} {in crowded stations|at the far end of the garden}"
