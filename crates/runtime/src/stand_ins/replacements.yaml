# Stand-ins for the services of Axelor Open Suite that end in an engine which does not run here. Unlike the defaults, they
# win over the source. A workspace's entry replaces the one here.
java:
  com.axelor.apps.base.service.printing.template.PrintingGeneratorFactory:generate: |
    def (line, context) = args
    def record = context?.model
    def name = record == null ? null : com.axelor.db.mapper.Mapper.of(record.getClass()).nameField?.get(record)
    __outside__("Would print ${[line.printTemplate?.name ?: 'a document', name].findAll().join(' ')}.")
    def format = line.birtTemplate?.format ?: 'pdf'
    new com.axelor.apps.base.service.printing.template.model.TemplatePrint(format, greenroom.Placeholder.file("print.${format}"))

  com.axelor.utils.helpers.file.PdfHelper:mergePdf: greenroom.Placeholder.file('merged.pdf')

  com.axelor.apps.base.service.BarcodeGeneratorServiceImpl:generateBarcode: |
    __outside__("Would draw the barcode of ${args[0]}.")
    greenroom.Placeholder.stream()
