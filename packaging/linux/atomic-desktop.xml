<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-atomic-encounter">
    <comment>Atomic Desktop encounter</comment>
    <sub-class-of type="application/zip"/>
    <icon name="atomic-desktop"/>
    <glob pattern="*.atomic"/>
  </mime-type>
</mime-info>
