<?xml version="1.0" encoding="UTF-8"?>
<world xmlns="http://perceptualscience.rutgers.edu/flocking" width="500" height="500" debug="true" runnable="false">
  <state step="0">
    <flocker id="2" x="100" y="100" heading="0" speed="0" size="15" forwardMax="4" backwardMax="0" accelMax="10" decelMax="10" maxTurn="6" strength="0" viewAngle="180" r="150" g="0" b="150" debug="true" with-extensions="false" clear="true" evade="true" align="true" center="true" follow="true" clearance="140" cone="60" separation="50" detection="250" ow="2" sw="2" aw="5" cw="10" lw="5"/>
    <flocker id="3" x="150" y="130" heading="0" speed="0" size="15" forwardMax="4" backwardMax="0" accelMax="10" decelMax="10" maxTurn="6" strength="0" viewAngle="180" r="150" g="0" b="150" debug="true" with-extensions="false" clear="true" evade="true" align="true" center="true" follow="true" clearance="140" cone="60" separation="50" detection="250" ow="2" sw="2" aw="5" cw="10" lw="5"/>
    <flocker id="4" x="100" y="160" heading="0" speed="0" size="15" forwardMax="4" backwardMax="0" accelMax="10" decelMax="10" maxTurn="6" strength="0" viewAngle="180" r="150" g="0" b="150" debug="true" with-extensions="false" clear="true" evade="true" align="true" center="true" follow="true" clearance="140" cone="60" separation="50" detection="250" ow="2" sw="2" aw="5" cw="10" lw="5"/>
    <rock id="5" x="270" y="100" heading="0" speed="0" size="10" forwardMax="0" backwardMax="0" accelMax="0" decelMax="0" maxTurn="0" strength="0" viewAngle="180" r="0" g="0" b="0" debug="false" with-extensions="false"/>
    <light id="6" x="350" y="100" heading="0" speed="0" size="10" forwardMax="0" backwardMax="0" accelMax="0" decelMax="0" maxTurn="0" strength="0" viewAngle="180" r="255" g="255" b="0" debug="false" with-extensions="false"/>
  </state>
  <wait time="50"/>
  <state step="1">
    <update id="2" x="103.97808758147309" y="100.41811385307061" heading="6" speed="4"/>
    <update id="3" x="153.9780875814731" y="130.41811385307062" heading="6" speed="4"/>
    <update id="4" x="103.97808758147309" y="159.58188614692938" heading="354" speed="4"/>
    <update id="5" x="270" y="100" heading="0" speed="0"/>
    <update id="6" x="350" y="100" heading="0" speed="0"/>
  </state>
  <wait time="50"/>
  <state step="2">
    <update id="2" x="107.89067798440831" y="101.24976061634165" heading="12" speed="4"/>
    <update id="3" x="157.8906779844083" y="131.24976061634166" heading="12" speed="4"/>
    <update id="4" x="107.89067798440831" y="158.75023938365834" heading="348.00000000000006" speed="4"/>
    <update id="5" x="270" y="100" heading="0" speed="0"/>
    <update id="6" x="350" y="100" heading="0" speed="0"/>
  </state>
  <wait time="50"/>
  <state step="3">
    <update id="2" x="111.69490404958893" y="102.48582859384143" heading="18" speed="4"/>
    <update id="3" x="161.69490404958893" y="132.48582859384146" heading="18" speed="4"/>
    <update id="4" x="111.69490404958893" y="157.51417140615854" heading="342.00000000000006" speed="4"/>
    <update id="5" x="270" y="100" heading="0" speed="0"/>
    <update id="6" x="350" y="100" heading="0" speed="0"/>
  </state>
  <wait time="50"/>
  <state step="4">
    <update id="2" x="115.34908588015934" y="104.11277516614463" heading="24" speed="4"/>
    <update id="3" x="165.34908588015932" y="134.11277516614467" heading="24" speed="4"/>
    <update id="4" x="115.34908588015934" y="155.88722483385533" heading="336.00000000000006" speed="4"/>
    <update id="5" x="270" y="100" heading="0" speed="0"/>
    <update id="6" x="350" y="100" heading="0" speed="0"/>
  </state>
  <wait time="50"/>
  <state step="5">
    <update id="2" x="118.83338401982277" y="106.07737855460194" heading="29.41625151724838" speed="4"/>
    <update id="3" x="168.8131874952971" y="136.11277516614467" heading="30.000000000000004" speed="4"/>
    <update id="4" x="118.94304685528472" y="154.13125088493814" heading="333.96032071340477" speed="4"/>
    <update id="5" x="270" y="100" heading="0" speed="0"/>
    <update id="6" x="350" y="100" heading="0" speed="0"/>
  </state>
  <wait time="50"/>
</world>
