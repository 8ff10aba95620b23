<?xml version="1.0" encoding="UTF-8"?>
<!-- Point masses in a unit cube. shape may be "ball", "lines" or "wings". -->
<world xmlns="http://perceptualscience.rutgers.edu/flocking" title="Birds"
       width="1" height="1" depth="1" boundary="bounce" time="16.667" steps-per-frame="1"
       wind="0.004" wind-wander="240" backdrop="sky"
       caption="Separation, alignment and centering work as well in three dimensions. The flock turns at a wall as if it were one animal."
       try="Take each rule away in turn. Ask the hall first what will happen."
       sliders="sw, aw, cw, bird.count=10..410 (birds)"
       plot="polarisation">
  <defaults>
    <bird size="0.04" shape="wings" speed="0.005" min-speed="0.0035" forwardMax="0.007"
          detection="0.16" separation="0.06" clearance="0.1"
          direction-x="1" direction-y="0.35" direction-z="-0.5" rebound="0.9"/>
  </defaults>
  <bird count="150"/>
</world>
