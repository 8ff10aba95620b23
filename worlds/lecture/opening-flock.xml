<?xml version="1.0" encoding="UTF-8"?>
<world xmlns="http://perceptualscience.rutgers.edu/flocking" title="Who is in charge?"
       width="1000" height="645" time="25" trails="22" seed="3"
       caption="Nobody is. Each bird sees only its neighbours, and all of them follow the same few rules."
       try="Look for the leader. Then press A to see what each bird is steering by."
       sliders="flocker.count=10..300 (birds), detection=0..200 (how far they see)"
       plot="polarisation">
  <defaults>
    <flocker r="30" g="110" b="200" size="19" speed="3" forwardMax="3" separation="24" detection="80"
             sw="2" aw="4" cw="1.5"/>
  </defaults>
  <flocker count="140"/>
</world>
