# Synthetic: see README.md.
category: earbuds
products:
  - id: quillo-buds
    name: Quillo Buds (synthetic)
    reviews: 1300
    usualRating: 3.8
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
    remarks:
      one side dies: [0.06, 1.8]
      rash: [0.015, 1]
      two devices: [0.05, 0.2]
      equalizer: [0.035, 0.1]
      rival: [0.025, 0.5]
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
    usualRating: 3.8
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
    remarks:
      one side dies: [0.015, 1.8]
      rash: [0.05, 1.2]
      equalizer: [0.05, 0.1]
      rival: [0.02, 0.5]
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
      no bass:
        - "the sound is {thin|tinny}, with {no|hardly any} bass"
        - "there is {almost no|no real|not enough} bass in the sound"
        - "the sound {lacks bass|has no low end}{| whatever I play}"
      distorts when loud:
        - "the sound gets {distorted|harsh|crackly} {as soon as I turn it up|above half volume}"
        - "the sound {distorts|breaks up} at {high|full} volume"
      too quiet:
        - "the sound is {far|much} too quiet{|, even at full volume| on the train}"
  packaging:
    praise:
      - "the packaging is {lovely|neat|attractive|elegant}{|, all recycled card|, with no plastic at all}"
      - "{nice|smart|beautiful|tidy} packaging{|, good enough to give as a gift}"
      - "I {liked|appreciated|loved} the {simple|recyclable|compact} packaging"
      - "the packaging was {easy to open|sturdy|really well done}"
    complaints:
      wasteful:
        - "the packaging is {wasteful|excessive}{|, three layers for two tiny things}"
        - "{far too much|so much needless} plastic packaging"
      hard to open:
        - "the packaging was {hard|a pain|nearly impossible} to open{| without scissors}"
  battery:
    praise:
      - "the battery {easily lasts|lasts me} {a full working day|all week|a whole transatlantic flight}{|, which is great}"
      - "the battery life is {excellent|outstanding|great}{|, close to nine hours|, just as promised}"
      - "{great|impressive|superb} battery life{|, I only plug them in on Sundays}"
      - "I am {very happy|impressed} with the battery"
    complaints:
      short life:
        - "the battery {dies|is dead|gives out} after {barely two|less than three|about two} hours"
        - "the battery {only lasts|barely manages} {two|three} hours{|, nowhere near the eight promised}"
        - "the battery does not last {through my commute|a whole afternoon|one long run}"
        - "{poor|terrible|disappointing} battery life, {two hours at best|flat by lunchtime}"
      left side will not charge:
        - "the left battery {will not charge|has stopped charging|refuses to charge}{| at all| any more}"
        - "the battery on the left side {does not charge|never charges|fails to charge}{| in its slot}"
      drains when idle:
        - "the battery drains {overnight|by itself} {while they are switched off|when I am not using them}"
        - "the battery {goes flat|runs down} {on standby|while they sit unused}"
  fit:
    praise:
      - "the fit is {secure|snug|perfect} {and comfortable|even when I run|for my small ears}"
      - "{great|excellent|very comfortable} fit{|, I forget that I am wearing them}"
      - "the fit is so {good|comfortable} that I {can nap in them|wear them all day}"
      - "I {love|really like} the fit{| with the medium tips}"
    complaints:
      fall out:
        - "the fit is {loose|poor}, so they {fall|slip} out {when I chew|when I run|all the time}"
        - "they {keep falling|constantly slip|drop} out of my ears{| at the gym| when I walk}"
        - "the fit is so loose that {one fell down a drain|they will not stay in}"
      hurt:
        - "the fit {gets painful|becomes uncomfortable} after {half an hour|twenty minutes|an hour}"
        - "the fit is so tight that my ears {ache|hurt|get sore}{| within an hour}"
  price:
    praise:
      - "the price is {very fair|reasonable|excellent}{| for what you get}"
      - "{great|good|unbeatable} price{|, half of what the big names ask}"
      - "I am {happy|very pleased} with the price"
    complaints:
      too high:
        - "the price is {too high|too steep|ridiculous}{| for what you get}"
        - "they are {overpriced|too expensive}{| for what they are}"
        - "they are not worth the price"
  microphone:
    praise:
      - "the microphone is {clear|excellent|surprisingly good}{|, even on a busy street| in meetings}"
      - "{good|great} microphone{|, nobody asks me to repeat myself}"
    complaints:
      muffled:
        - "the microphone is so {muffled|weak} that {nobody can hear me|people cannot understand me}{| on calls}"
        - "my {colleagues|parents} {cannot hear me|say I am under water} through the {terrible|poor} microphone"
      wind:
        - "the microphone {picks up every gust of wind|is useless in any wind}{| outdoors}"
  case:
    praise:
      - "the case is {compact|slim|sturdy} and {handy|well made|easy to carry}"
      - "I {love|like} the case{|, which slips into any coat}"
    complaints:
      hinge breaks:
        - "the hinge of the case {cracked|broke|snapped} {within a month|after two weeks}"
        - "the case lid {came off its hinge|broke off|snapped off}{| in my pocket}"
      bulky:
        - "the case is too {bulky|big|thick} for {a pocket|my jeans}"
  controls:
    praise:
      - "the controls are {simple|intuitive|responsive}{|, even with gloves on}"
      - "I {like|love} the controls{|, one tap does what I want}"
    complaints:
      too sensitive:
        - "the controls are {far|much} too sensitive{|, I keep hanging up on people}"
        - "the controls {skip a track|pause the music} {whenever I touch my hair|at the slightest brush}"
      ignore taps:
        - "the controls {ignore|do not register|miss} {half of my taps|a double tap}"
  connection:
    praise:
      - "the connection is {solid|stable|reliable}{|, even two rooms away}"
      - "{quick|fast|flawless} connection {every time|from the first day}"
    complaints:
      short range:
        - "the connection is {weak|patchy|poor} {beyond three metres|from the next room}"
      slow to pair:
        - "the connection {takes ages|needs several tries} to pair with my {laptop|tablet}"
remarks:
  one side dies:
    - "the right one {stopped working|went dead|died} after {a month|five weeks|two months}"
    - "{after a few weeks|within two months} {only one side works|one side went silent}"
    - "one of them {just quit|no longer plays anything|stopped working}{| last week}"
  rash:
    - "they {gave me a rash|make my ears itch|left my skin red and itchy}"
    - "I got {an itchy rash|an allergic reaction} {from wearing them|within days}"
  two devices:
    - "I wish {they could|I could get them to} pair with two devices at once"
    - "please {add|give us} {multipoint|a way to use my phone and laptop at the same time}"
  equalizer:
    - "{please add|I would love|I wish there were} {an equalizer|a custom equalizer} in the app"
    - "it would be {nice|great} to have an equalizer"
  rival:
    - "I am {going back|switching} to {Zentavo|my Zentavo pair}"
    - "{my old Zentavo pair was|the ones from Zentavo are} {better|much better}"
