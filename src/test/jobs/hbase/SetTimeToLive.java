import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptorBuilder;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.ConnectionFactory;

/** Does what the HBase shell's alter does. Takes a table, a column family and a number of seconds. */
public class SetTimeToLive {
  public static void main(String[] args) throws Exception {
    try (Connection hbase = ConnectionFactory.createConnection();
        Admin admin = hbase.getAdmin()) {
      TableName table = TableName.valueOf(args[0]);
      admin.modifyColumnFamily(
          table,
          ColumnFamilyDescriptorBuilder.newBuilder(
                  admin.getDescriptor(table).getColumnFamily(args[1].getBytes()))
              .setTimeToLive(Integer.parseInt(args[2]))
              .build());
    }
  }
}
