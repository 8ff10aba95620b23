<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/flockwork/Flockwork">
    <file>style.css</file>
    <file>flockwork.svg</file>
  </gresource>
</gresources>
