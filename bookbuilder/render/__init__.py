"""From marks to PDF, SVG and PNG. Only this package imports reportlab."""
