<?xml version="1.0" encoding="UTF-8"?>
<assignment name="forage" title="Feed, flee and rest" steers="flocker">
  <setting name="alarm" unit="px" default="70" from="40" to="110"
           help="It starts to flee when a predator is nearer than this."/>
  <setting name="safe" unit="px" default="170" from="130" to="260"
           help="It stops fleeing when no predator is nearer than this."/>
  <setting name="rest" type="integer" unit="steps" default="25" from="4" to="60"
           help="How long it rests after it has fled."/>
  <setting name="appetite" default="2" from="0.5" to="6" help="The weight of feeding."/>
  <setting name="fear" default="5" from="2" to="12" help="The weight of fleeing."/>
  <setting name="stroll" default="0.5" from="0.2" to="0.9"
           help="The share of its top speed at which it feeds."/>

  <force name="feed" points="30" world="picnic" steps="260"/>
  <force name="flee" points="30" world="fright" steps="170"/>
  <deliberate points="40" world="fright" steps="170"/>
  <sample name="pasture" steps="300"/>
</assignment>
