<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/ps1">
    <file>viewer.exe</file>
  </gresource>
</gresources>
