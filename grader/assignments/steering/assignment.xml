<?xml version="1.0" encoding="UTF-8"?>
<assignment name="steering" title="Steering behaviours" steers="flocker">
  <setting name="arrives" type="switch" default="false" help="Switches arrive on."/>
  <setting name="pursues" type="switch" default="false" help="Switches pursue on."/>
  <setting name="evades" type="switch" default="false" help="Switches evade on."/>
  <setting name="wanders" type="switch" default="false" help="Switches wander on."/>
  <setting name="slowing" unit="px" default="120" from="40" to="240"
           help="It slows down when it is nearer than this to its light."/>
  <setting name="horizon" unit="steps" default="30" from="10" to="60"
           help="The furthest ahead that it predicts where something will be."/>
  <setting name="panic" unit="px" default="150" from="60" to="300"
           help="It evades a predator that is nearer than this."/>
  <setting name="reach" default="2" from="1" to="5"
           help="How far ahead the middle of the wander circle is."/>
  <setting name="circle" default="1" from="0.3" to="3" help="The radius of the wander circle."/>
  <setting name="jitter" type="angle" default="20" from="5" to="60"
           help="The most that the point on the wander circle moves in a step."/>
  <setting name="max-force" default="0.3" from="0.1" to="2"
           help="The most that its velocity can change in a step."/>

  <force name="arrive" switch="arrives" points="20" world="arrive" steps="170"/>
  <force name="pursue" switch="pursues" points="20" world="pursue" steps="56"/>
  <force name="evade" switch="evades" points="20" world="evade" steps="105"/>
  <force name="wander" switch="wanders" points="20" world="wander" steps="190"/>
  <deliberate points="20" world="meadow" steps="130" inertia="0"/>
</assignment>
