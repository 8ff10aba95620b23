<?xml version="1.0" encoding="UTF-8"?>
<assignment name="ants" title="Ant trails" steers="flocker">
  <setting name="wanders" type="switch" default="true" help="Switches the wander force on."/>
  <setting name="seeks" type="switch" default="true" help="Switches the food force on."/>
  <setting name="returns" type="switch" default="true" help="Switches the home force on."/>
  <setting name="tracks" type="switch" default="true" help="Switches the trail force on."/>
  <setting name="leaves" type="switch" default="true" help="Switches the outward force on."/>
  <setting name="wobble" default="0.4" from="0.1" to="1.5" help="The most that wandering pushes to either side."/>
  <setting name="appetite" default="8" from="2" to="15" help="The weight of making for food."/>
  <setting name="homing" default="2" from="0.5" to="6" help="The weight of making for the nest."/>
  <setting name="keenness" default="3" from="0.5" to="6" help="The most that a trail pushes to either side."/>
  <setting name="faint" default="0.5" from="0.1" to="4" help="A scent no stronger than this is hardly noticed."/>
  <setting name="urge" default="1.5" from="0.5" to="5" help="The weight of leaving the nest along a trail."/>
  <setting name="dose" default="2" from="0" to="8" help="How much scent an ant with food lays in a step."/>

  <force name="wander" switch="wanders" points="10" world="search" steps="150"/>
  <force name="food" switch="seeks" points="10" world="crumb" steps="60"/>
  <force name="home" switch="returns" points="10" world="errand" steps="90"/>
  <force name="trail" switch="tracks" points="20" world="bend" steps="170"/>
  <force name="outward" switch="leaves" points="10" world="wrong-way" steps="100"/>
  <deliberate points="15" world="picnic" steps="300"/>

  <trial name="colony" world="meadow" steps="1500" measure="food_home" from="220" points="25"/>
</assignment>
