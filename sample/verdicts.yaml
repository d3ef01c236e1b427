# Synthetic: see README.md.
happy:
  titles:
    - "{Very|Really|So} {happy|pleased}{| so far| with this}"
    - "{Excellent|Brilliant|Superb|Wonderful|Fantastic}{|!}"
    - "Better than I {expected|hoped}"
    - "No regrets"
    - "{Highly recommended|Would recommend|Recommended}"
    - "{Love it|Loved it}{|!}"
    - "Glad I {took the chance|went for it}"
  closings:
    - "I would {happily|gladly|definitely} {recommend it|choose it again}."
    - "{Very|Really|More than} {happy|pleased|satisfied} overall."
    - "I have already told {my sister|two friends|half the office} about it."
    - "Highly recommended{.|!}"
    - "No regrets {at all|so far|here}."
torn:
  titles:
    - "{Mixed feelings|A mixed bag|In two minds}"
    - "{Okay|Fine|Decent}, {I suppose|not great|with reservations}"
    - "{Almost|Nearly} there"
    - "Some good, some bad"
  closings:
    - "I {might|will probably} look around next time."
    - "{It is|Overall it is} {okay|average}, nothing more."
    - "Three stars {feels|seems} about right."
    - "I am still making up my mind."
unhappy:
  titles:
    - "{Very disappointed|Disappointing|What a letdown}"
    - "Not {for me|what I hoped for|good enough}"
    - "{Avoid|Think twice|Look elsewhere}"
    - "{Frustrating|So frustrating}"
    - "Never again"
  closings:
    - "I {cannot|would not|can't} recommend it."
    - "{Very|Really|Deeply} {disappointed|unhappy} overall."
    - "I wish I had {chosen something else|gone elsewhere}."
    - "I expected {much|a lot|far} better."
